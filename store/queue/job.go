package queue

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"time"

	"daren/internal/fastjson"
	"daren/store"
)

var (
	// ErrLeaseLost means that another worker has taken the job over.
	ErrLeaseLost = errors.New("the job's lease was lost")
	// ErrCrashed is why work is given up on when its process kept dying, or died once during Once work.
	ErrCrashed = errors.New("the process stopped while this was running")
)

// A Job is one attempt at some work.
type Job struct {
	store.Work
	// Since is when an earlier attempt began, and zero on the first.
	Since time.Time

	db       store.DB
	lane     lane
	owner    string
	absorbed int
	finished bool
}

// Decode reads the job's body.
func Decode[Body any](w store.Work) (Body, error) {
	var body Body
	if err := fastjson.Unmarshal(w.Body, &body); err != nil {
		return body, fmt.Errorf("decode %s work: %w", w.Kind, err)
	}
	return body, nil
}

// Update commits fn only if the job still holds its lease.
func (j *Job) Update(ctx context.Context, fn func(store.Tx) error) error {
	return j.fenced(ctx, func(tx store.Tx, _ *lane) error { return fn(tx) })
}

// Finish commits fn together with "this work is done".
func (j *Job) Finish(ctx context.Context, fn func(store.Tx) error) error {
	err := j.fenced(ctx, func(tx store.Tx, l *lane) error {
		l.pop(tx, 1+j.absorbed)
		return fn(tx)
	})
	j.finished = j.finished || err == nil
	return err
}

// Absorb takes the work that waits next in the lane into this job, for as long
// as take accepts it. Finish then finishes that work too.
func (j *Job) Absorb(ctx context.Context, take func(store.Work) bool) error {
	return j.db.View(ctx, func(r store.Reader) error {
		for {
			next, found := j.Next(r)
			if !found || !take(next) {
				return nil
			}
			j.absorbed++
		}
	})
}

// Next returns the work that waits behind the job, and behind what it has absorbed.
func (j *Job) Next(r store.Reader) (next store.Work, found bool) {
	return store.Load[store.Work](r, j.lane.itemKey(j.lane.Head+1+int64(j.absorbed)))
}

// Held reports whether the job still has its lease. A process that may have been
// frozen asks before it does something outside, which no commit can fence.
func (j *Job) Held(r store.Reader) bool {
	l, _ := store.Load[lane](r, key("lane", j.Lane))
	return l.Lease == j.lane.Lease
}

// Running reports whether some process is at work on w, which came from [Waiting].
func Running(r store.Reader, w store.Work, now time.Time) bool {
	l, _ := store.Load[lane](r, key("lane", w.Lane))
	first, _ := store.Load[store.Work](r, l.itemKey(l.Head))
	return l.Lease != "" && l.Due > nanos(now) && bytes.Equal(first.Body, w.Body)
}

func (j *Job) fenced(ctx context.Context, fn func(store.Tx, *lane) error) error {
	return j.db.Update(ctx, func(tx store.Tx) error {
		l, _ := store.Load[lane](tx, key("lane", j.Lane))
		if l.Lease != j.lane.Lease {
			return ErrLeaseLost
		}
		return fn(Caused(tx, j.Cause), &l)
	})
}

// Caused returns a transaction that gives cause to the immediate work enqueued in it.
func Caused(tx store.Tx, cause string) store.Tx { return causedTx{tx, cause} }

type causedTx struct {
	store.Tx
	cause string
}

// Base returns the transaction under tx.
func (tx causedTx) Base() store.Reader { return tx.Tx }

func (tx causedTx) Enqueue(w store.Work) {
	if w.Cause == "" && w.Due.IsZero() {
		w.Cause = tx.cause
	}
	tx.Tx.Enqueue(w)
}

// After asks for the next attempt to wait at least d.
func After(d time.Duration, err error) error { return &verdict{error: err, wait: d} }

// Hopeless asks for no further attempt.
func Hopeless(err error) error { return &verdict{error: err, hopeless: true} }

type verdict struct {
	error
	wait     time.Duration
	hopeless bool
}

func (v *verdict) Unwrap() error { return v.error }
