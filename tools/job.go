package tools

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"daren/internal/access"
	"daren/internal/fault"
	"daren/internal/view"
	"daren/store"
	"daren/store/records"
)

// What Settle may be given in place of Call's own error.
var (
	// ErrUnknownOutcome means that the process died during Call, or Call timed
	// out: it may have been charged, and is not repeated.
	ErrUnknownOutcome = errors.New("the outcome of the call is unknown")
	// ErrStopped means that Call was not made, because a person stopped the job
	// or its confirmation has expired.
	ErrStopped = errors.New("the job was stopped")
)

// A JobDef is an outside call that a tool starts. It runs after the
// confirmation has committed, and at most once.
//
// A long job is a chain of such calls: Settle starts the next, with what is
// left to do as its body, under the same confirmation. Each link commits with
// its result, so a crash leaves at most one in doubt and the rest go on.
type JobDef[Body, Reply any] struct {
	Kind store.Kind
	// Pace, if set, waits until Call may be made. A crash during it leaves nothing in doubt.
	Pace func(context.Context, access.Caller, Body) error
	// Call does the I/O, within the cost that Body was shown with.
	Call func(context.Context, access.Caller, Body) (Reply, error)
	// Settle records how Call ended, and returns what the card becomes: a
	// result with a View, and the status Failed if it went wrong. While a chain
	// goes on, a result with no View leaves the card as it is.
	Settle func(env *Env, body Body, reply Reply, err error) Result
}

// Start enqueues the call, under the proposal that env runs for.
func (d JobDef[Body, Reply]) Start(env *Env, body Body) {
	order := Order{ID: env.NewID(), Caller: env.Caller, Body: store.Encode(env.tx, body)}
	env.started = append(env.started, order.ID)
	work := store.Work{Kind: PaceKind(d.Kind), Body: store.Encode(env.tx, order), Lane: "order/" + order.ID}
	if d.Pace != nil {
		env.tx.Enqueue(work)
	}
	work.Kind, work.Once = d.Kind, true
	env.tx.Enqueue(work)
}

// PaceKind is the work that waits ahead of a call, in its lane.
func PaceKind(call store.Kind) store.Kind { return call + "/pace" }

const stopTool = "stop_job"

type stopArgs struct {
	Job access.ProposalID `json:"job"`
}

// StopButton returns the button that stops the chain that e runs for, before
// its next call. The catalogue must hold [StopJob].
func (e *Env) StopButton() view.Offer {
	stop := Button(e.Lang.T("job.stop"), stopTool, stopArgs{e.Caller.Grant})
	stop.Call.Shown = true
	return stop
}

// StopJob returns the tool behind [Env.StopButton].
func StopJob() *Tool {
	return Def[stopArgs, None]{
		Name: stopTool, Line: "Stop a background job before its next outside call.",
		Effect: Write, Role: access.Manager, ButtonOnly: true,
		Run: func(env *Env, args stopArgs, _ None) (Result, error) {
			p, _ := env.DB.Proposal(args.Job)
			if p.State != records.Running {
				return Result{}, fault.New(fault.Conflict, "job.ended")
			}
			env.DB.Stop(p.ID)
			card := view.View{Title: env.Lang.T("job.stop"), Subject: p.View.Subject, Project: p.View.Project}
			return Result{View: card, Data: JSON(args), ReadBack: func() view.View {
				card.Title = env.Lang.T("job.stopping")
				return card
			}}, nil
		},
	}.Tool()
}

// An Order is the stored form of a started job.
type Order struct {
	ID     string          `json:"id"`
	Caller access.Caller   `json:"caller"`
	Body   json.RawMessage `json:"body"`
}

// A Job is a [JobDef] with its types erased.
type Job struct {
	Kind store.Kind
	Bind func(Order) (BoundJob, error)
}

// A BoundJob is a job with its body. Settle takes Call's error, or comes without Call.
type BoundJob struct {
	Pace   func(context.Context) error // only for a job that has one
	Call   func(context.Context) error
	Settle func(*Env, error) Result
}

// Job returns the definition in the form that the gate runs.
func (d JobDef[Body, Reply]) Job() Job {
	return Job{Kind: d.Kind, Bind: func(order Order) (BoundJob, error) {
		var body Body
		if err := json.Unmarshal(order.Body, &body); err != nil {
			return BoundJob{}, fmt.Errorf("decode the body of %s: %w", d.Kind, err)
		}
		var reply Reply
		return BoundJob{
			Pace: func(ctx context.Context) error { return d.Pace(ctx, order.Caller, body) },
			Call: func(ctx context.Context) (err error) {
				reply, err = d.Call(ctx, order.Caller, body)
				return err
			},
			Settle: func(env *Env, err error) Result { return d.Settle(env, body, reply, err) },
		}, nil
	}}
}

// An Area is what one package under tools adds to the catalogue.
type Area struct {
	Tools []*Tool
	Jobs  []Job
	// Own, if set, returns the tools that one agency alone has. They may change while Daren runs.
	Own func(access.TenantID) []*Tool
}
