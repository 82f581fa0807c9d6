// Package upkeep holds what an agency's admins do to the store itself: release
// the work that a restore has held, erase a creator, and let old working data go.
// The model is offered none of it.
package upkeep

import (
	"context"
	"slices"
	"time"

	"daren/internal/access"
	"daren/store"
	"daren/store/queue"
	"daren/store/records"
	"daren/tools"
)

// The tools that have commands of their own.
const (
	ReleaseTool = "release_held_work"
	EraseTool   = "erase_creator"
	DoubtsTool  = "list_erasure_doubts"
	SettleTool  = "settle_erasure_doubts"
)

// Area returns the package's tools.
func Area() tools.Area {
	return tools.Area{Tools: slices.Concat(holdTools(), eraseTools(), doubtTools())}
}

const (
	eraseWork     store.Kind = "erase"
	leftoversWork store.Kind = "erase-leftovers"
	retentionWork store.Kind = "retention"
)

// A Keeper does the package's background work.
type Keeper struct {
	DB        store.DB
	Retention records.Retention
	Now       func() time.Time
}

// HandleErasures makes a runner finish the erasures that were confirmed.
func (k Keeper) HandleErasures(runner *queue.Runner) {
	runner.Handle(eraseWork, queue.Handler{Workers: 1, Run: func(ctx context.Context, job *queue.Job) error {
		erasure, err := queue.Decode[records.Erasure](job.Work)
		if err != nil {
			return queue.Hopeless(err)
		}
		if err := erasure.Finish(ctx, k.DB); err != nil {
			return err
		}
		return job.Finish(ctx, func(tx store.Tx) error {
			tellOfDoubts(tools.NewEnv(tools.Request{Caller: access.System(erasure.Tenant)}, tx, ""), erasure.By)
			return nil
		})
	}})
	runner.Handle(leftoversWork, queue.Handler{Workers: 1, Run: func(ctx context.Context, job *queue.Job) error {
		leftovers, err := queue.Decode[records.Leftovers](job.Work)
		if err != nil {
			return queue.Hopeless(err)
		}
		return leftovers.Erase(ctx, k.DB)
	}})
}

// HandleRetention makes a runner sweep the store once a day, after [Keeper.Start].
func (k Keeper) HandleRetention(runner *queue.Runner) {
	runner.Handle(retentionWork, queue.Handler{
		Run: func(ctx context.Context, job *queue.Job) error {
			if err := k.Retention.Apply(ctx, k.DB, k.Now().UTC()); err != nil {
				return err
			}
			return job.Finish(ctx, k.sweepTomorrow)
		},
		GiveUp: func(tx store.Tx, _ store.Work, _ error) error { return k.sweepTomorrow(tx) },
	})
}

// Start queues the first sweep, unless the store has one waiting.
func (k Keeper) Start(ctx context.Context) error {
	return k.DB.Update(ctx, func(tx store.Tx) error {
		if len(queue.Waiting(tx, retentionWork)) == 0 {
			k.sweepIn(tx, time.Hour)
		}
		return nil
	})
}

func (k Keeper) sweepTomorrow(tx store.Tx) error {
	k.sweepIn(tx, 24*time.Hour)
	return nil
}

func (k Keeper) sweepIn(tx store.Tx, wait time.Duration) {
	tx.Enqueue(store.Work{Kind: retentionWork, Body: tools.JSON(tools.None{}), Lane: string(retentionWork), Due: k.Now().Add(wait)})
}
