package app

import (
	"context"
	"log/slog"
	"time"

	"daren/store"
	"daren/store/queue"
)

// A sharedRest keeps the pause that a provider has asked for in the store, as a rate of one use in that time.
type sharedRest struct {
	db   store.DB
	log  *slog.Logger
	name string
}

// Begin never shortens a rest that is under way.
func (r sharedRest) Begin(ctx context.Context, length time.Duration) {
	if err := r.db.Update(context.WithoutCancel(ctx), func(tx store.Tx) error {
		queue.Rate{Name: r.name, Every: length}.Use(tx, time.Now())
		return nil
	}); err != nil {
		r.log.WarnContext(ctx, "the other replicas were not told of a provider's rate limit", "err", err)
	}
}

// Wait looks again after each pause, since another 429 may have lengthened it.
func (r sharedRest) Wait(ctx context.Context) error {
	for {
		var left time.Duration
		if err := r.db.View(ctx, func(snapshot store.Reader) error {
			left = queue.Rate{Name: r.name, Every: time.Minute}.Delay(snapshot, time.Now())
			return nil
		}); err != nil || left == 0 {
			return err
		}
		select {
		case <-time.After(left):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
