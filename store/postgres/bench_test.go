package postgres_test

import (
	"context"
	"fmt"
	"log/slog"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"daren/store"
	"daren/store/bolt"
	"daren/store/postgres/pgtest"
	"daren/store/queue"
)

// onEachStore runs a benchmark on a file, and on a database with one process and with three.
func onEachStore(b *testing.B, bench func(*testing.B, []store.DB)) {
	b.Helper()
	b.Run("bbolt", func(b *testing.B) {
		db, err := bolt.Open(b.Context(), filepath.Join(b.TempDir(), "daren.db"))
		must(b, err)
		defer db.Close()
		bench(b, []store.DB{db})
	})
	for _, replicas := range []int{1, 3} {
		b.Run(fmt.Sprint("postgres=", replicas), func(b *testing.B) {
			address := pgtest.URL(b)
			var dbs []store.DB
			for range replicas {
				dbs = append(dbs, pgtest.Open(b, address))
			}
			bench(b, dbs)
		})
	}
}

// spread makes b.N calls from some goroutines, which take the stores in turn.
func spread(b *testing.B, goroutines int, dbs []store.DB, call func(db store.DB, n int64) error) {
	b.Helper()
	var next atomic.Int64
	var running sync.WaitGroup
	b.ResetTimer()
	for range goroutines {
		running.Go(func() {
			for n := next.Add(1); n <= int64(b.N); n = next.Add(1) {
				if err := call(dbs[int(n)%len(dbs)], n); err != nil {
					b.Error(err)
				}
			}
		})
	}
	running.Wait()
	b.StopTimer()
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "ops/s")
}

func row(n int64) store.Key { return store.K("row", store.Ordinal(n)) }

// BenchmarkUpdate reads one key and writes 256 bytes.
func BenchmarkUpdate(b *testing.B) {
	for _, writers := range []int{1, 64} {
		b.Run(fmt.Sprint("writers=", writers), func(b *testing.B) {
			onEachStore(b, func(b *testing.B, dbs []store.DB) {
				spread(b, writers, dbs, func(db store.DB, n int64) error {
					return db.Update(b.Context(), func(tx store.Tx) error {
						tx.Put(row(n), append(make([]byte, 256), tx.Get(row(n))...))
						return nil
					})
				})
			})
		})
	}
}

// BenchmarkJob enqueues work in 64 lanes, and waits until some process has claimed and finished it.
func BenchmarkJob(b *testing.B) {
	onEachStore(b, func(b *testing.B, dbs []store.DB) {
		ctx, stop := context.WithCancel(b.Context())
		var runners sync.WaitGroup
		defer runners.Wait()
		defer stop()
		var waiting sync.Map // lane → chan struct{}
		for _, db := range dbs {
			runner := queue.NewRunner(db, slog.New(slog.DiscardHandler), time.Now)
			runner.Handle("job", queue.Handler{Run: func(ctx context.Context, job *queue.Job) error {
				done, _ := waiting.LoadAndDelete(job.Lane)
				defer close(done.(chan struct{}))
				return job.Finish(ctx, func(store.Tx) error { return nil })
			}})
			runners.Go(func() { runner.Run(ctx) })
		}
		spread(b, 64, dbs, func(db store.DB, n int64) error {
			done, lane := make(chan struct{}), store.Ordinal(n)
			waiting.Store(lane, done)
			err := db.Update(ctx, func(tx store.Tx) error { tx.Enqueue(store.Work{Kind: "job", Lane: lane}); return nil })
			if err == nil {
				<-done
			}
			return err
		})
	})
}

// BenchmarkScan reads 50,000 rows of 256 bytes.
func BenchmarkScan(b *testing.B) {
	onEachStore(b, func(b *testing.B, dbs []store.DB) {
		const rows = 50_000
		must(b, dbs[0].Update(b.Context(), func(tx store.Tx) error {
			for n := range int64(rows) {
				tx.Put(row(n), make([]byte, 256))
			}
			return nil
		}))
		spread(b, 1, dbs, func(db store.DB, _ int64) error {
			return db.View(b.Context(), func(r store.Reader) error {
				left := rows
				for range r.Scan(store.Under(store.K("row"))) {
					left--
				}
				if left != 0 {
					return fmt.Errorf("%d rows are missing", left)
				}
				return nil
			})
		})
	})
}
