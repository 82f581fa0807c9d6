package queue

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"daren/store"
)

const (
	maxCrashes   = 3
	firstBackoff = 250 * time.Millisecond
	maxBackoff   = 2 * time.Minute
)

// attempt runs a job and records what became of it.
func (r *Runner) attempt(ctx context.Context, job *Job) {
	defer r.ended(job)
	handler := r.handlers[job.Kind]
	lasting := context.WithoutCancel(ctx)
	if job.Once {
		ctx = lasting
	}

	err := Hopeless(ErrCrashed)
	if crashes := job.lane.Crashes; crashes == 0 || !job.Once && crashes < maxCrashes {
		err = runSafely(ctx, handler, job)
	}
	if job.finished && err != nil {
		r.log.Warn("work failed after it had finished", "kind", job.Kind, "err", err)
	}
	if job.finished || errors.Is(err, ErrLeaseLost) {
		return
	}
	job.absorbed = 0 // what was not finished waits for its own turn

	switch v, _ := errors.AsType[*verdict](err); {
	case err == nil:
		err = job.Finish(lasting, func(store.Tx) error { return nil })
	case ctx.Err() != nil:
		err = r.release(lasting, job, 0, 0) // shutting down is not the work's fault
	case job.Once, v != nil && v.hopeless, job.lane.Failures+1 >= handler.Tries:
		err = r.giveUp(lasting, handler, job, err)
	default:
		r.log.Warn("work failed and will be tried again", "kind", job.Kind, "err", err)
		wait := min(firstBackoff<<min(job.lane.Failures, 16), maxBackoff)
		if v != nil {
			wait = max(wait, v.wait)
		}
		err = r.release(lasting, job, wait, 1)
	}
	if err != nil {
		r.log.Error("record the end of work", "kind", job.Kind, "err", err) // its lease will run out
	}
}

func runSafely(ctx context.Context, h Handler, job *Job) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic: %v\n%s", p, debug.Stack())
		}
	}()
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
	r.log.Error("work was given up", "kind", job.Kind, "err", why)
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
	r.log.Error("report work that was given up", "kind", job.Kind, "err", err)
	return finish(nil) // never leave the lane blocked
}
