package postgres

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"daren/store"
	"daren/store/queue"
)

var errClosed = errors.New("the store is closed")

// maxGroup bounds how long one process keeps the lock from the others.
const maxGroup = 128

type update struct {
	fn   func(store.Tx) error
	err  error
	done chan struct{}
}

// Update implements [store.DB]. It runs fn again only after an outage that is
// known to have committed nothing, and does not heed ctx while a commit is under way.
func (db *DB) Update(ctx context.Context, fn func(store.Tx) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return persist(ctx, func() error {
		u := &update{fn: fn, done: make(chan struct{})}
		select {
		case db.updates <- u:
			<-u.done
			return u.err
		case <-ctx.Done():
			return ctx.Err()
		case <-db.closed:
			return errClosed
		}
	})
}

func (db *DB) isClosed() bool {
	select {
	case <-db.closed:
		return true
	default:
		return false
	}
}

func (db *DB) commitGroups(ctx context.Context) {
	defer db.writer.disconnect(ctx)
	for {
		select {
		case first := <-db.updates:
			err := db.writer.lock(ctx)
			group := db.gather(first) // after the wait for the lock, so that the group is as large as can be
			if err == nil {
				err = db.commit(ctx, group)
			}
			for _, u := range group {
				// A refusal may rest on a neighbour's writes, so it falls with them.
				if err != nil {
					u.err = fmt.Errorf("commit: %w", err)
				}
				close(u.done)
			}
		case <-ctx.Done():
			return
		}
	}
}

func (db *DB) gather(first *update) []*update {
	group := []*update{first}
	for len(group) < maxGroup {
		select {
		case u := <-db.updates:
			group = append(group, u)
		default:
			return group
		}
	}
	return group
}

// commit runs a group under the lock, and lets go of it.
func (db *DB) commit(ctx context.Context, group []*update) error {
	conn := db.writer.conn
	if db.writer.format > store.Format { // a newer Daren migrated it while this one was cut off
		rollBack(ctx, conn)
		return store.Readable(db.writer.format)
	}
	base := newReader(func(read *pgx.Batch) error { return send(ctx, conn, read) })
	pending := store.NewOverlay(base)
	for _, u := range group {
		base.poison = nil
		writes := store.NewOverlay(pending)
		returned := queue.Stage(writes, u.fn)
		if u.err = cmp.Or(base.poison, returned); u.err == nil {
			writes.ApplyTo(pending)
		}
	}
	changes, enqueued := pending.Changes(), len(pending.Work()) > 0
	if base.broken != nil || len(changes) == 0 {
		rollBack(ctx, conn)
		return base.broken
	}
	err := db.writer.write(ctx, changes, enqueued)
	if enqueued {
		db.signal()
	}
	return err
}
