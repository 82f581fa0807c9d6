// Package bolt is the default store: one bbolt file, held by one process.
//
// Updates that arrive while a commit is on its way to disk share the next one.
// There is no timer, so a lone update waits for nothing but its own sync.
package bolt

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"time"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"daren/store"
	"daren/store/queue"
)

// ErrLocked means that another process holds the file.
var ErrLocked = errors.New("another process holds the store")

const bucket = "daren"

// initialMapBytes leaves room to spare, because growing the map waits for
// every reader. It costs only address space, except on Windows.
func initialMapBytes() int {
	if runtime.GOOS == "windows" {
		return 0
	}
	return 256 << 20
}

// A DB is a [store.DB] in a file.
type DB struct {
	bolt     *bbolt.DB
	enqueued chan struct{}

	leader  chan struct{} // held by the update that is committing a group
	mu      sync.Mutex
	waiting []*update
}

type update struct {
	fn   func(store.Tx) error
	err  error
	done chan struct{}
}

// Open opens or creates the file at path, readable by its owner only.
func Open(ctx context.Context, path string) (*DB, error) {
	file, err := bbolt.Open(path, 0o600, &bbolt.Options{
		Timeout:         time.Millisecond,
		InitialMmapSize: initialMapBytes(),
		FreelistType:    bbolt.FreelistMapType,
	})
	if errors.Is(err, bolterrors.ErrTimeout) {
		return nil, ErrLocked
	}
	if err != nil {
		return nil, fmt.Errorf("open store %s: %w", path, err)
	}
	db := &DB{bolt: file, enqueued: make(chan struct{}, 1), leader: make(chan struct{}, 1)}
	if err := store.CheckFormat(ctx, db); err != nil {
		return nil, errors.Join(fmt.Errorf("open store %s: %w", path, err), file.Close())
	}
	return db, nil
}

// Close waits for open transactions and releases the file.
func (db *DB) Close() error { return db.bolt.Close() }

// Enqueued implements [store.DB].
func (db *DB) Enqueued() <-chan struct{} { return db.enqueued }

// View implements [store.DB].
func (db *DB) View(ctx context.Context, fn func(store.Reader) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return db.bolt.View(func(tx *bbolt.Tx) error {
		r := &reader{bucket: tx.Bucket([]byte(bucket))}
		return r.outcome(fn(r))
	})
}

// Update implements [store.DB]. Once it has begun it does not heed ctx, so its
// result always says whether the commit happened.
func (db *DB) Update(ctx context.Context, fn func(store.Tx) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	u := &update{fn: fn, done: make(chan struct{})}
	db.mu.Lock()
	db.waiting = append(db.waiting, u)
	db.mu.Unlock()

	select {
	case <-u.done:
	case db.leader <- struct{}{}:
		db.mu.Lock()
		group := db.waiting
		db.waiting = nil
		db.mu.Unlock()
		db.commit(group) // u is in this group, or was in an earlier one
		<-db.leader
	}
	return u.err
}

var errNothingToWrite = errors.New("nothing to write")

func (db *DB) commit(group []*update) {
	if len(group) == 0 {
		return
	}
	enqueued := false
	err := db.bolt.Update(func(tx *bbolt.Tx) error {
		b, err := tx.CreateBucketIfNotExists([]byte(bucket))
		if err != nil {
			return err
		}
		// The bucket is written last, because bbolt's cursor, going
		// backward, stops at a page that its own transaction has emptied.
		base := &reader{bucket: b}
		pending := store.NewOverlay(base)
		for _, u := range group {
			base.err = nil
			writes := store.NewOverlay(pending)
			if u.err = base.outcome(queue.Stage(writes, u.fn)); u.err == nil {
				writes.ApplyTo(pending)
			}
		}
		enqueued = len(pending.Work()) > 0
		return write(b, pending.Changes())
	})
	for _, u := range group {
		// A refusal may rest on a neighbour's writes, so it falls with them.
		if err != nil && !errors.Is(err, errNothingToWrite) {
			u.err = fmt.Errorf("commit: %w", err)
		}
		close(u.done)
	}
	if enqueued {
		select {
		case db.enqueued <- struct{}{}:
		default:
		}
	}
}

func write(b *bbolt.Bucket, changes []store.Change) (err error) {
	if len(changes) == 0 {
		return errNothingToWrite // rolling back spares the sync
	}
	for _, c := range changes {
		if c.Value == nil {
			err = b.Delete([]byte(c.Key))
		} else {
			err = b.Put([]byte(c.Key), c.Value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
