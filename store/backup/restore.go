package backup

import (
	"context"
	"errors"
	"io"

	"daren/store"
)

// restoring is present from a restore's first commit to its last.
const restoring store.Key = "restoring\x00"

// ErrHalfRestored refuses a store whose restore did not finish.
var ErrHalfRestored = errors.New("a restore of this store has not finished: run daren restore again")

// Whole returns [ErrHalfRestored], or nil for a store that can be used.
func Whole(snapshot store.Reader) error {
	if snapshot.Get(restoring) != nil {
		return ErrHalfRestored
	}
	return nil
}

// What one transaction of a restore holds.
const (
	batchRecords = 10_000
	batchBytes   = 8 << 20
)

// Restore replaces all that db holds with a backup, which the caller has put
// through [Verify], and migrates it. The store is not [Whole] again until it
// commits together with finish. Nothing else may use db meanwhile.
func Restore(ctx context.Context, db store.DB, in io.Reader, finish func(store.Tx, Header) error) error {
	if err := empty(ctx, db); err != nil {
		return err
	}
	var (
		batch []store.Change
		size  int
	)
	flush := func() error {
		defer func() { batch, size = nil, 0 }()
		return db.Update(ctx, func(tx store.Tx) error {
			for _, record := range batch {
				tx.Put(record.Key, record.Value)
			}
			return nil
		})
	}
	contents, err := Read(in, func(key store.Key, value []byte) error {
		if batch, size = append(batch, store.Change{Key: key, Value: value}), size+len(value); len(batch) < batchRecords && size < batchBytes {
			return nil
		}
		return flush()
	})
	if err != nil {
		return err
	}
	if err := flush(); err != nil {
		return err
	}
	if err := store.CheckFormat(ctx, db); err != nil {
		return err
	}
	return db.Update(ctx, func(tx store.Tx) error {
		tx.Delete(restoring)
		return finish(tx, contents.Header)
	})
}

func empty(ctx context.Context, db store.DB) error {
	if err := db.Update(ctx, func(tx store.Tx) error {
		tx.Put(restoring, nil)
		return nil
	}); err != nil {
		return err
	}
	return store.Sweep(ctx, db, store.Under(""), func(tx store.Tx, key store.Key, _ []byte) {
		if key != restoring && key != store.FormatKey {
			tx.Delete(key)
		}
	})
}
