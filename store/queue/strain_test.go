package queue_test

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"daren/store"
	"daren/store/queue"
)

func TestOneOwnerCannotHoldEveryWorker(t *testing.T) {
	inBubble(t, func(t *testing.T, db *watchedDB) {
		const flooder, other = `"flooder"`, `"other"`
		started, stalled := map[string]*atomic.Int64{flooder: {}, other: {}}, make(chan struct{})
		db.start(t.Context(), queue.Handler{
			Workers: 16, Owner: func(w store.Work) string { return string(w.Body) },
			Run: func(_ context.Context, job *queue.Job) error {
				started[string(job.Body)].Add(1)
				<-stalled
				return nil
			},
		})
		for range 20 {
			db.enqueue(store.Work{Kind: "job", Body: []byte(flooder)})
		}
		synctest.Wait()
		db.enqueue(store.Work{Kind: "job", Body: []byte(other)})
		synctest.Wait()
		if started[flooder].Load() != 2 || started[other].Load() != 1 {
			t.Errorf("%d of the flooder's jobs started, and %d of the other's", started[flooder].Load(), started[other].Load())
		}
		close(stalled)
		if synctest.Wait(); started[flooder].Load() != 20 {
			t.Errorf("%d of the flooder's 20 jobs ran", started[flooder].Load())
		}
	})
}

func TestAPersonIsToldSoonAfterTheDiskHasRoomAgain(t *testing.T) {
	for name, refusals := range map[string]int64{"one write fails": 1, "several fail": 5} {
		t.Run(name, func(t *testing.T) {
			inBubble(t, func(t *testing.T, db *watchedDB) {
				var left atomic.Int64
				db.beforeUpdate = func() error {
					if left.Add(-1) >= 0 {
						return errors.New("no space")
					}
					return nil
				}
				var told atomic.Int64
				db.enqueue(store.Work{Kind: "job", Once: true})
				db.start(t.Context(), queue.Handler{
					Run: func(context.Context, *queue.Job) error {
						left.Store(refusals)
						return errors.New("no space")
					},
					GiveUp: func(store.Tx, store.Work, error) error { told.Add(1); return nil },
				})
				if pass(5 * time.Second); told.Load() != 1 {
					t.Errorf("they were told %d times", told.Load())
				}
			})
		})
	}
}

func TestPersistentWorkOutlastsOtherWorksCrashes(t *testing.T) {
	inBubble(t, func(t *testing.T, db *watchedDB) {
		var attempts atomic.Int64
		db.enqueue(store.Work{Kind: "job"})
		db.start(t.Context(), queue.Handler{Crashes: queue.Persistent, Run: func(context.Context, *queue.Job) error {
			attempts.Add(1)
			return queue.ErrLeaseLost // it records nothing, as a process that has died
		}})
		if pass(time.Hour); attempts.Load() != queue.Persistent {
			t.Errorf("it was tried %d times", attempts.Load())
		}
	})
}
