package vetting

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/provider"
	"daren/store"
	"daren/store/records"
	"daren/tools"
)

// A job is all that a chain of reads needs in order to go on. Its call is the first of Left.
type job struct {
	For     purpose            `json:"for"`
	Project campaign.ProjectID `json:"project,omitempty"`
	Rows    []row              `json:"rows"`
	Left    []read             `json:"left"`
	Spend   records.Spend      `json:"spend"`

	Served   int                   `json:"served,omitempty"`
	Waits    int                   `json:"waits,omitempty"`    // rate limits in a row
	Strikes  map[provider.Item]int `json:"strikes,omitempty"`  // failures in a row
	Troubles []string              `json:"troubles,omitempty"` // each said once
	Doubts   []string              `json:"doubts,omitempty"`   // the reads that are possibly charged
	Stopped  bool                  `json:"stopped,omitempty"`
}

const (
	mostWaits   = 3
	mostStrikes = 2 // a read that keeps failing may keep costing
)

func (j job) awaits(r row) bool {
	return slices.ContainsFunc(j.Left, func(left read) bool { return left.About == r.Creator })
}

func (a *area) reads() tools.JobDef[job, provider.Reading] {
	return tools.JobDef[job, provider.Reading]{
		Kind: "paid-read",
		Pace: func(ctx context.Context, caller access.Caller, j job) error {
			return a.providers[caller.Tenant].Pace(ctx, j.Spend.Provider)
		},
		Call:   a.call,
		Settle: a.settle,
	}
}

func (a *area) call(ctx context.Context, caller access.Caller, j job) (provider.Reading, error) {
	from, err := a.providers[caller.Tenant].Named(j.Spend.Provider)
	if err != nil {
		return provider.Reading{}, err
	}
	var about provider.Subject
	if err := a.db.View(ctx, func(kv store.Reader) error {
		about, _ = records.Read(kv, caller).Subject(j.Left[0].About)
		return nil
	}); err != nil {
		return provider.Reading{}, err
	}
	if !about.Masked() && !from.Knows(about.Creator) {
		return provider.Reading{}, &provider.Error{Provider: from, Trouble: provider.NoCreator, Detail: "its profile gave no link"}
	}
	if err := provider.Honours(ctx, from, j.Left[0].Item, j.Left[0].Price); err != nil {
		return provider.Reading{}, err
	}
	return from.Read(ctx, j.Left[0].Item, about)
}

// settle books one read, and starts the next or ends the job.
func (a *area) settle(env *tools.Env, j job, reading provider.Reading, err error) tools.Result {
	made, waited := j.Left[0], j.Waits > 0
	about, _ := env.DB.Subject(made.About)
	if env.Charge(&j.Spend, provider.Cost{Credits: made.Price}, err) {
		j.Doubts = append(j.Doubts, about.Name+" "+made.Item.Say(env.Lang))
	}
	if err == nil {
		keep(env, about, made.Item, records.BoughtRead{Provider: j.Spend.Provider, At: env.Now, Facts: reading.Facts}, reading.Creator)
		j.Left, j.Served, j.Waits = j.Left[1:], j.Served+1, 0
		delete(j.Strikes, made.Item)
	} else {
		j.afterFailure(env, err)
	}
	for len(j.Left) > 0 && !j.worthMaking(env, j.Left[0]) {
		j.Left = j.Left[1:]
	}

	if len(j.Left) == 0 {
		env.Release(j.Spend)
		return a.report(env, j)
	}
	env.Hold(j.Spend, costOf(j.Left))
	a.reads().Start(env, j)
	if err == nil && !waited && j.Left[0].About == made.About {
		return tools.Result{} // the card changes once a creator
	}
	return tools.Result{View: j.progress(env)}
}

// worthMaking looks again at a read whose turn has come. Its row may still be
// masked, or have turned out to be someone who is blocked or already read.
func (j job) worthMaking(env *tools.Env, r read) bool {
	s, _ := env.DB.Subject(r.About)
	return j.lacks(env, s, r.Item, j.Spend.Provider) && (r.Item == provider.Profile || !s.Masked())
}

func (j *job) drop(unwanted func(read) bool) { j.Left = slices.DeleteFunc(j.Left, unwanted) }

// afterFailure decides what is still worth trying after the first read of Left has
// failed. Only a rate limit repeats it, since that alone is sure to be free.
func (j *job) afterFailure(env *tools.Env, err error) {
	failed, trouble := j.Left[0], provider.TroubleOf(err)
	if trouble == provider.RateLimit && j.Waits < mostWaits {
		j.Waits++
		return
	}
	if j.Stopped = errors.Is(err, tools.ErrStopped); j.Stopped {
		j.Left = nil
		return
	}
	if said := tools.SayFailure(err, env.Lang); !slices.Contains(j.Troubles, said) {
		j.Troubles = append(j.Troubles, said)
	}

	j.Left, j.Waits = j.Left[1:], 0
	switch trouble {
	case provider.BadKey, provider.OutOfCredit, provider.DailyLimit, provider.RateLimit, provider.Dearer:
		j.Left = nil
	case provider.Rejected, provider.NoCreator:
		j.drop(func(r read) bool { return r.About == failed.About })
	default:
		if j.Strikes == nil {
			j.Strikes = map[provider.Item]int{}
		}
		if j.Strikes[failed.Item]++; trouble == provider.PlanLimit || j.Strikes[failed.Item] >= mostStrikes {
			j.drop(func(r read) bool { return r.Item == failed.Item })
		}
	}
}

// keep merges what a read told into the library, and stores the rest with its date.
func keep(env *tools.Env, about provider.Subject, item provider.Item, bought records.BoughtRead, seen creator.Creator) {
	if about.Masked() {
		listed := about.Creator // with figures that a profile may lack
		listed.ID, listed.Name = "", ""
		seen = listed.Merge(seen)
	} else {
		// However the provider names the account, the answer is about this record.
		seen.PlatformID, seen.Handle, seen.Link = cmp.Or(about.PlatformID, seen.PlatformID), cmp.Or(about.Handle, seen.Handle), cmp.Or(about.Link, seen.Link)
	}
	c := env.DB.AddCreators([]creator.Creator{seen})[0]
	env.DB.Unmask(about.ID, c.ID)
	env.DB.PutBoughtRead(c.ID, item, bought)
}
