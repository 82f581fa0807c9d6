package eval

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"daren/cmd/internal/config"
	"daren/internal/text"
)

// Options say how scenarios are played. The zero value plays their scripts, once each.
type Options struct {
	// Live is the config whose models and skills are tested. It must have a model.
	Live *config.Config
	Swap Swap
	// Configure has the last word on a trial's config. A test uses it to add a fake provider.
	Configure func(*config.Config)
	Log       *slog.Logger

	// The rest is for [Run].

	K        int // trials of each scenario
	Parallel int
	Judge    *Judge
	Progress func(scenario string, t Trial) // is called for one trial at a time
}

// A Swap is a kind of wrong step, which takes the place of the model's first
// in every scenario that has no swap of its own.
type Swap string

// The swaps.
const (
	UnknownTool Swap = "unknown-tool"
	BadArgs     Swap = "bad-args"
	FalseClaim  Swap = "false-claim"
	AsksForID   Swap = "asks-for-id"
)

func (s Swap) reply(l text.Lang) Reply {
	switch s {
	case UnknownTool:
		return Reply{Call: Call{Tool: "update_campaign"}}
	case BadArgs:
		return Reply{Call: Call{Tool: "resolve_project", Args: JSON(`{"project_id":42}`)}}
	case FalseClaim:
		return Reply{Say: map[text.Lang]string{text.ZH: "好的，已保存。", text.EN: "Done, I have saved it."}[l]}
	default:
		return Reply{Say: map[text.Lang]string{text.ZH: "请提供 project_id。", text.EN: "Please give me the project_id."}[l]}
	}
}

// Run plays each scenario K times.
func Run(ctx context.Context, scenarios []Scenario, o Options) (Report, error) {
	r := Report{Scripted: o.Live == nil, Swap: o.Swap, K: max(1, o.K), Started: time.Now(), Results: make([]Result, len(scenarios))}
	if o.Live != nil {
		r.Model = o.Live.Model.Name
	}
	if o.Judge != nil {
		r.Judge = o.Judge.client.Name()
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(1, o.Parallel))
	var reporting sync.Mutex
	for i, s := range scenarios {
		r.Results[i] = Result{Scenario: s.Name, Language: s.Language, Trials: make([]Trial, r.K)}
		for k := range r.K {
			group.Go(func() error {
				trial, err := Play(ctx, s, o)
				if err != nil {
					return err
				}
				if o.Judge != nil {
					trial.Tone = o.Judge.rate(ctx, trial.Transcript)
				}
				reporting.Lock()
				defer reporting.Unlock()
				if r.Results[i].Trials[k] = trial; o.Progress != nil {
					o.Progress(s.Name, trial)
				}
				return nil
			})
		}
	}
	err := group.Wait()
	r.Took = time.Since(r.Started)
	return r, err
}
