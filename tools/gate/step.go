package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v5"

	"daren/internal/fault"
	"daren/store"
	"daren/store/records"
	"daren/tools"
)

// A Step is what came of some calls that were made together.
type Step struct {
	Results []tools.Result // one for each call
	Focus   records.Focus  // after them
	Draft   Draft          // of the calls that need a confirmation
}

// Step runs the reads among calls, side by side, and then previews the rest as
// one proposal. It changes nothing: the caller commits the draft with [Gate.Store].
func (g *Gate) Step(ctx context.Context, actor Actor, focus records.Focus, calls []Call) Step {
	step := Step{Results: make([]tools.Result, len(calls)), Focus: focus}
	var (
		reads   sync.WaitGroup
		effects []int
		stored  []records.Call
		refused bool // a call that would have been part of the card
	)
	for i, call := range calls {
		b, err := g.admit(actor.Caller(), focus, call)
		switch {
		case err != nil:
			step.Results[i] = g.failure(ctx, call.Tool, err, actor.Member.Lang)
			tool, _ := g.find(actor.Caller(), call.Tool)
			refused = refused || tool == nil || tool.Effect != tools.Read
		case b.Effect == tools.Read:
			reads.Go(func() { step.Results[i] = g.read(ctx, actor, b) })
		default:
			effects, stored = append(effects, i), append(stored, b.Call)
		}
	}
	reads.Wait()

	// A list that was just made has not been seen, so numbers in the same step cannot mean its rows.
	for _, result := range step.Results {
		focus.Look(result.View.Project)
		step.Focus.Follow(result.View)
	}
	if len(effects) == 0 {
		return step
	}
	for i := range stored {
		stored[i].Focus = focus
	}
	results := heldBack(len(stored), actor)
	if !refused {
		step.Draft, results = g.propose(ctx, actor, stored)
	}
	for i, at := range effects {
		if step.Results[at] = results[i]; results[i].Answered {
			step.Focus.Follow(results[i].View)
		}
	}
	if p := step.Draft.Proposal; p != nil && step.Draft.opens {
		step.Focus.Opening = p.ID
	} else if p != nil {
		step.Focus.Look(p.View.Project)
	}
	return step
}

// heldBack is the results of calls that were in order, beside one that was not.
func heldBack(n int, actor Actor) []tools.Result {
	results := make([]tools.Result, n)
	for i := range results {
		results[i] = tools.Failure(fault.New(fault.Conflict, "gate.held_back"), actor.Member.Lang)
		results[i].HeldBack = true
	}
	return results
}

func (g *Gate) read(ctx context.Context, actor Actor, call bound) tools.Result {
	request := tools.Request{
		Caller: actor.Caller(), Lang: actor.Member.Lang, Now: actor.Member.Local(g.now()),
		Focus: call.Focus, Inferred: call.Assumed,
	}
	var result tools.Result
	err := g.prepare(ctx, request, call)
	if err == nil {
		err = g.db.View(ctx, func(snapshot store.Reader) error {
			overlay := store.NewOverlay(snapshot)
			err := safely(func() (err error) {
				result, err = call.Run(tools.NewEnv(request, overlay, ""))
				return err
			})
			if err == nil && len(overlay.Changes())+len(overlay.Work()) > 0 {
				return fmt.Errorf("%s is a read, and tried to write", call.Tool)
			}
			return err
		})
	}
	if err != nil {
		return g.failure(ctx, call.Tool, err, request.Lang)
	}
	result.Status = cmp.Or(result.Status, tools.OK)
	return result
}

const (
	prepareTries = 3
	prepareWait  = 100 * time.Millisecond
)

// prepare may try again, because it changes nothing.
func (g *Gate) prepare(ctx context.Context, request tools.Request, call bound) error {
	wait := backoff.NewExponentialBackOff()
	wait.InitialInterval = prepareWait
	_, err := backoff.Retry(ctx, func() (struct{}, error) {
		attempt, cancel := context.WithTimeout(ctx, g.timeouts.Read)
		defer cancel()
		err := safely(func() error { return call.Prepare(attempt, request) })
		if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
			err = fault.New(fault.Unavailable, "gate.timed_out")
		}
		if err != nil && fault.CodeOf(err) != fault.Unavailable {
			err = backoff.Permanent(err)
		}
		return struct{}{}, err
	}, backoff.WithBackOff(wait), backoff.WithMaxTries(prepareTries))
	return err
}
