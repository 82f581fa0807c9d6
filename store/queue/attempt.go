package queue

import (
	"context"
	"errors"
	"time"

	"daren/internal/fault"
	"daren/internal/logs"
	"daren/store"
)

const (
	firstBackoff = 250 * time.Millisecond
	maxBackoff   = 2 * time.Minute
)

// Persistent is the [Handler.Crashes] of light work that a person waits for, such as a delivery.
// Other work's crashes count against it too, and once it is given up they would hear nothing.
const Persistent = 20

// attempt runs a job and records what became of it.
func (r *Runner) attempt(ctx context.Context, job *Job) {
	defer r.ended(job)
	handler := r.handlers[job.Kind]
	if handler.Turn != nil {
		ctx = logs.WithTurn(ctx, handler.Turn(job.Work))
	}
	stopping := ctx.Done()
	if job.Once {
		ctx = context.WithoutCancel(ctx)
	}

	err := Hopeless(ErrCrashed)
	if crashes := job.lane.Crashes; crashes == 0 || !job.Once && crashes < handler.Crashes {
		err = runSafely(ctx, handler, job)
	}
	if job.finished && err != nil {
		r.log.WarnContext(ctx, "work failed after it had finished", "kind", job.Kind, "err", err)
	}
	if job.finished || errors.Is(err, ErrLeaseLost) {
		return
	}
	job.absorbed = 0 // what was not finished waits for its own turn

	// To let the lease run out would count a full disk as a crash, and hold up the lane.
	for {
		unrecorded := r.record(ctx, handler, job, err)
		if unrecorded == nil || errors.Is(unrecorded, ErrLeaseLost) {
			return
		}
		r.log.ErrorContext(ctx, "record the end of work", "kind", job.Kind, "err", unrecorded)
		select {
		case <-time.After(pollEvery):
		case <-stopping:
			return
		}
	}
}

// record commits what follows from an attempt that ended with err.
func (r *Runner) record(ctx context.Context, h Handler, job *Job, err error) error {
	lasting := context.WithoutCancel(ctx)
	switch v, _ := errors.AsType[*verdict](err); {
	case err == nil:
		return job.Finish(lasting, func(store.Tx) error { return nil })
	case ctx.Err() != nil:
		return r.release(lasting, job, 0, 0) // shutting down is not the work's fault
	case job.Once, v != nil && v.hopeless, job.lane.Failures+1 >= h.Tries:
		return r.giveUp(lasting, h, job, err)
	default:
		r.log.WarnContext(ctx, "work failed and will be tried again", "kind", job.Kind, "err", err)
		wait := min(firstBackoff<<min(job.lane.Failures, 16), maxBackoff)
		if v != nil {
			wait = max(wait, v.wait)
		}
		return r.release(lasting, job, wait, 1)
	}
}

func runSafely(ctx context.Context, h Handler, job *Job) (err error) {
	defer fault.Recover(&err, "panic")
	return h.Run(ctx, job)
}

func (r *Runner) release(ctx context.Context, job *Job, wait time.Duration, failures int) error {
	return job.fenced(ctx, func(tx store.Tx, l *lane) error {
		l.Lease = ""
		l.Failures += failures
		l.reschedule(tx, r.now().Add(wait))
		return nil
	})
}

func (r *Runner) giveUp(ctx context.Context, h Handler, job *Job, why error) error {
	r.log.ErrorContext(ctx, "work was given up", "kind", job.Kind, "err", why)
	finish := func(tell func(store.Tx, store.Work, error) error) error {
		return job.Finish(ctx, func(tx store.Tx) error {
			r.keep(tx, job, why, tell != nil)
			if tell == nil {
				return nil
			}
			return tell(tx, job.Work, why)
		})
	}
	err := finish(h.GiveUp)
	if err == nil || h.GiveUp == nil {
		return err
	}
	// The store may have been at fault. Only once it takes a write is a failure GiveUp's own.
	if err := job.fenced(ctx, func(tx store.Tx, l *lane) error {
		l.reschedule(tx, r.now().Add(leaseTime))
		return nil
	}); err != nil {
		return err
	}
	if err = finish(h.GiveUp); err == nil {
		return nil
	}
	r.log.ErrorContext(ctx, "report work that was given up", "kind", job.Kind, "err", err)
	return finish(nil) // never leave the lane blocked
}
