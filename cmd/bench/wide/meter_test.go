package wide

import (
	"context"
	"iter"
	"runtime"
	"sync/atomic"
	"time"

	"daren/store"
)

// A cost is what one use of a feature took. That of another process has only a time.
type cost struct {
	time    time.Duration
	bytes   uint64 // allocated, by the fakes too
	records int64  // read from the store
}

// least takes each figure from the run that was least disturbed.
func (c cost) least(other cost) cost {
	return cost{min(c.time, other.time), min(c.bytes, other.bytes), min(c.records, other.records)}
}

// A meter is a store that counts the records that are read from it.
type meter struct {
	store.DB
	read atomic.Int64
}

// add adds what fn costs to total.
func (m *meter) add(total *cost, fn func()) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	read, began := m.read.Load(), time.Now()
	fn()
	total.time += time.Since(began)
	total.records += m.read.Load() - read
	runtime.ReadMemStats(&after)
	total.bytes += after.TotalAlloc - before.TotalAlloc
}

func (m *meter) View(ctx context.Context, fn func(store.Reader) error) error {
	return m.DB.View(ctx, func(r store.Reader) error { return fn(countedReader{r, &m.read}) })
}

func (m *meter) Update(ctx context.Context, fn func(store.Tx) error) error {
	return m.DB.Update(ctx, func(tx store.Tx) error { return fn(countedTx{tx, countedReader{tx, &m.read}}) })
}

type countedReader struct {
	store.Reader
	read *atomic.Int64
}

func (r countedReader) Get(key store.Key) []byte {
	r.read.Add(1)
	return r.Reader.Get(key)
}

func (r countedReader) Scan(keys store.Range) iter.Seq2[store.Key, []byte] {
	return func(yield func(store.Key, []byte) bool) {
		r.read.Add(1) // one that finds nothing is a look-up too
		for key, value := range r.Reader.Scan(keys) {
			if r.read.Add(1); !yield(key, value) {
				return
			}
		}
	}
}

type countedTx struct {
	store.Tx
	reader countedReader
}

func (tx countedTx) Get(key store.Key) []byte { return tx.reader.Get(key) }

func (tx countedTx) Scan(keys store.Range) iter.Seq2[store.Key, []byte] { return tx.reader.Scan(keys) }
