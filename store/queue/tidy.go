package queue

import (
	"context"
	"time"

	"daren/store"
)

// ForgetKeys frees the work keys that an earlier call first saw before a time.
// A key is dated here, and not as it is used, because a commit has no clock.
func ForgetKeys(ctx context.Context, db store.DB, before, now time.Time) error {
	return store.Sweep(ctx, db, store.Under(key("key")), func(tx store.Tx, k store.Key, seen []byte) {
		if len(seen) == 0 {
			tx.Put(k, []byte(store.Ordinal(now.Unix())))
		} else if store.ParseOrdinal(string(seen)) < before.Unix() {
			tx.Delete(k)
		}
	})
}

// ForgetFailures drops the [Failures] that drop accepts.
func ForgetFailures(ctx context.Context, db store.DB, drop func(Failed) bool) error {
	return store.Sweep(ctx, db, store.Under(key("failed")), func(tx store.Tx, k store.Key, _ []byte) {
		if failed, _ := store.Load[Failed](tx, k); drop(failed) {
			tx.Delete(k)
		}
	})
}

// Bodies is where unfinished work is kept, for whoever must edit what it says.
func Bodies() store.Range { return store.Under(key("item")) }
