package tools

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"daren/internal/access"
	"daren/store"
)

// ErrUnknownOutcome is what Settle is given when the process died during
// Call, or Call timed out: it may have been charged, and is not repeated.
var ErrUnknownOutcome = errors.New("the outcome of the call is unknown")

// A JobDef is an outside call that a tool starts. It runs after the
// confirmation has committed, and at most once.
type JobDef[Body, Reply any] struct {
	Kind store.Kind
	// Call does the I/O, within the cost that Body was shown with.
	Call func(context.Context, access.Caller, Body) (Reply, error)
	// Settle records how Call ended, and returns what the card becomes: a
	// result with a View, and the status Failed if it went wrong.
	Settle func(env *Env, body Body, reply Reply, err error) Result
}

// Start enqueues the call, under the proposal that env runs for.
func (d JobDef[Body, Reply]) Start(env *Env, body Body) {
	order := Order{ID: env.NewID(), Caller: env.Caller, Body: store.Encode(env.tx, body)}
	env.started = append(env.started, order.ID)
	env.tx.Enqueue(store.Work{Kind: d.Kind, Body: store.Encode(env.tx, order), Once: true})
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
}
