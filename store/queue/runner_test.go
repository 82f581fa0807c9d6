package queue_test

// The queue's contract is in storetest. These tests need the runner's own timers, so they run on synthetic time.

import (
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"daren/store"
	"daren/store/bolt"
	"daren/store/queue"
)

// A watchedDB counts views, and can step in before an update.
type watchedDB struct {
	store.DB
	t            *testing.T
	views        atomic.Int64
	beforeUpdate func() error
	runners      sync.WaitGroup
}

func (db *watchedDB) View(ctx context.Context, fn func(store.Reader) error) error {
	db.views.Add(1)
	return db.DB.View(ctx, fn)
}

func (db *watchedDB) Update(ctx context.Context, fn func(store.Tx) error) error {
	if db.beforeUpdate != nil {
		if err := db.beforeUpdate(); err != nil {
			return err
		}
	}
	return db.DB.Update(ctx, fn)
}

func inBubble(t *testing.T, test func(*testing.T, *watchedDB)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		file, err := bolt.Open(t.Context(), filepath.Join(t.TempDir(), "daren.db"))
		if err != nil {
			t.Fatal(err)
		}
		db := &watchedDB{DB: file, t: t}
		t.Cleanup(func() { db.runners.Wait(); _ = db.Close() })
		test(t, db)
	})
}

func (db *watchedDB) enqueue(all ...store.Work) {
	for _, w := range all {
		if err := db.DB.Update(db.t.Context(), func(tx store.Tx) error { tx.Enqueue(w); return nil }); err != nil {
			db.t.Fatal(err)
		}
	}
}

func newRunner(db store.DB, h queue.Handler) *queue.Runner {
	r := queue.NewRunner(db, slog.New(slog.DiscardHandler), time.Now)
	r.Handle("job", h)
	return r
}

func (db *watchedDB) start(ctx context.Context, h queue.Handler) *queue.Runner {
	r := newRunner(db, h)
	db.runners.Go(func() { r.Run(ctx) })
	return r
}

// pass lets synthetic time go by, and everything that it sets off come to rest.
func pass(d time.Duration) {
	<-time.After(d)
	synctest.Wait()
}

func TestLeaseIsRenewedEvenWhileOnceWorkOutlastsShutdown(t *testing.T) {
	inBubble(t, func(t *testing.T, db *watchedDB) {
		var finished, givenUp atomic.Int64
		h := queue.Handler{
			Run: func(ctx context.Context, job *queue.Job) error {
				<-time.After(4 * time.Minute)
				return job.Finish(ctx, func(store.Tx) error { finished.Add(1); return nil })
			},
			GiveUp: func(store.Tx, store.Work, error) error { givenUp.Add(1); return nil },
		}
		db.enqueue(store.Work{Kind: "job", Once: true})
		leaving, leave := context.WithCancel(t.Context())
		db.start(leaving, h)
		synctest.Wait()
		db.start(t.Context(), h) // a replica, ready to take over
		pass(2 * time.Minute)
		leave()
		pass(3 * time.Minute)
		if finished.Load() != 1 || givenUp.Load() != 0 {
			t.Errorf("finished %d times, given up %d times", finished.Load(), givenUp.Load())
		}
	})
}

func TestRunnerWakesWithoutWaitingForItsPoll(t *testing.T) {
	inBubble(t, func(t *testing.T, db *watchedDB) {
		var ran atomic.Int64
		r := db.start(t.Context(), queue.Handler{Workers: 2, Run: func(context.Context, *queue.Job) error { ran.Add(1); return nil }})
		began := time.Now()
		var senders sync.WaitGroup
		for _, lane := range []string{"a", "b", "c", "", ""} {
			senders.Go(func() {
				for range 10 {
					db.enqueue(store.Work{Kind: "job", Lane: lane, Cause: "test"})
				}
			})
		}
		senders.Wait()
		db.enqueue(store.Work{Kind: "job", Cause: "test", Due: began.Add(1500 * time.Millisecond)})
		synctest.Wait()
		if ran.Load() != 50 {
			t.Errorf("%d of 50 ran before any time passed", ran.Load())
		}
		if err := r.Settle(t.Context(), ""); err != nil || time.Since(began) != 1500*time.Millisecond {
			t.Errorf("settled after %v: %v", time.Since(began), err)
		}
	})
}

func TestRunnerDoesNotSpin(t *testing.T) {
	for name, updateErr := range map[string]error{"workers are busy": nil, "the disk is full": errors.New("no space")} {
		t.Run(name, func(t *testing.T) {
			inBubble(t, func(t *testing.T, db *watchedDB) {
				db.beforeUpdate = func() error { return updateErr }
				db.enqueue(store.Work{Kind: "job"}, store.Work{Kind: "job"}, store.Work{Kind: "another's"})
				db.start(t.Context(), queue.Handler{Workers: 1, Run: func(ctx context.Context, _ *queue.Job) error { <-ctx.Done(); return ctx.Err() }})
				pass(time.Minute)
				if n := db.views.Load(); n > 70 {
					t.Errorf("it looked %d times in a minute", n)
				}
			})
		})
	}
}

func succeed(context.Context, *queue.Job) error { return nil }

func TestSettleSeesAnotherReplicaFinish(t *testing.T) {
	inBubble(t, func(t *testing.T, db *watchedDB) {
		db.enqueue(store.Work{Kind: "job", Cause: "test", Due: time.Now().Add(time.Second)})
		db.start(t.Context(), queue.Handler{Run: succeed})
		ctx, cancel := context.WithTimeout(t.Context(), 5*time.Second)
		defer cancel()
		if err := newRunner(db, queue.Handler{Run: succeed}).Settle(ctx, "test"); err != nil {
			t.Error(err)
		}
	})
}

func TestLaneThatMovedOnToAnotherKindIsLeftAlone(t *testing.T) {
	inBubble(t, func(t *testing.T, db *watchedDB) {
		db.enqueue(store.Work{Kind: "job", Lane: "a", Cause: "test"}, store.Work{Kind: "another's", Lane: "a"})
		// Between this runner's look and its claim, a replica does the job.
		claim := make(chan struct{})
		db.beforeUpdate = func() error { <-claim; return nil }
		db.start(t.Context(), queue.Handler{Run: succeed})
		synctest.Wait()
		db.runners.Go(func() { newRunner(db.DB, queue.Handler{Run: succeed}).Run(t.Context()) })
		synctest.Wait()
		close(claim)
		pass(time.Minute)

		err := db.View(t.Context(), func(r store.Reader) error {
			if len(queue.Waiting(r, "job")) != 0 || len(queue.Waiting(r, "another's")) != 1 {
				t.Errorf("given up: %v", queue.Failures(r))
			}
			return nil
		})
		if err != nil {
			t.Error(err)
		}
	})
}
