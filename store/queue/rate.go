package queue

import (
	"context"
	"time"

	"daren/store"
)

// A Rate allows Burst uses at once, and then one each Every. It counts in the
// store, so it holds across processes and restarts.
//
//	("queue", "rate", name) → when the whole burst is available again
type Rate struct {
	Name  string
	Every time.Duration // zero is no limit
	Burst int
}

// debt is how long until the whole burst is available. It is bounded, in case the clock has gone back.
func (r Rate) debt(snapshot store.Reader, now time.Time) time.Duration {
	full, _ := store.Load[time.Time](snapshot, key("rate", r.Name))
	if debt := full.Sub(now); debt > 0 && debt <= r.span()+clockSlack {
		return debt
	}
	return 0
}

// clockSlack is how far one process's clock may be ahead of another's.
const clockSlack = time.Minute

func (r Rate) span() time.Duration { return r.Every * time.Duration(max(1, r.Burst)) }

// Delay returns how long after now a use is allowed.
func (r Rate) Delay(snapshot store.Reader, now time.Time) time.Duration {
	if r.Every == 0 {
		return 0
	}
	return max(0, r.debt(snapshot, now)+r.Every-r.span())
}

// Use counts a use at now. One that was not allowed only starts the wait afresh.
func (r Rate) Use(tx store.Tx, now time.Time) {
	if r.Every > 0 {
		debt := r.debt(tx, now)
		store.Save(tx, key("rate", r.Name), now.Add(max(debt, min(debt+r.Every, r.span()))).UTC())
	}
}

// Allow counts a use at now, if one is allowed.
func (r Rate) Allow(tx store.Tx, now time.Time) bool {
	allowed := r.Delay(tx, now) == 0
	if allowed {
		r.Use(tx, now)
	}
	return allowed
}

// Wait waits by the wall clock until a use is allowed, and counts it.
func (r Rate) Wait(ctx context.Context, db store.DB) error {
	for {
		var delay time.Duration
		if err := db.Update(ctx, func(tx store.Tx) error {
			now := time.Now()
			if delay = r.Delay(tx, now); delay == 0 {
				r.Use(tx, now)
			}
			return nil
		}); err != nil || delay == 0 {
			return err
		}
		select {
		case <-time.After(delay):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
