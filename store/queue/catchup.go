package queue

import (
	"context"
	"time"

	"daren/store"
)

// CatchUp waits until no work that this runner handles is due or running. It is
// for a caller who has moved the clock, which the runner would notice only at its next poll.
func (r *Runner) CatchUp(ctx context.Context) error {
	for {
		r.mu.Lock()
		progress := r.progress
		r.mu.Unlock()
		behind := false
		if err := r.db.View(ctx, func(snapshot store.Reader) error {
			behind = r.behind(snapshot)
			return nil
		}); err != nil || !behind {
			return err
		}
		select {
		case r.wake <- struct{}{}:
		default:
		}
		select {
		case <-progress:
		case <-time.After(pollEvery): // another replica may have done it
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (r *Runner) behind(snapshot store.Reader) bool {
	now := nanos(r.now())
	for l := range store.Each[lane](snapshot, store.Under(key("lane"))) {
		if _, handled := r.handlers[l.Kind]; handled && (l.Lease != "" || l.Due <= now) {
			return true
		}
	}
	return false
}
