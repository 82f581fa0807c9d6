package store_test

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"daren/store"
	"daren/store/bolt"
)

func openFile(t *testing.T) store.DB {
	t.Helper()
	db, err := bolt.Open(t.Context(), filepath.Join(t.TempDir(), "daren.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	return db
}

func TestAMigrationResumesAndThenShutsOlderBuildsOut(t *testing.T) {
	t.Parallel()
	const records = 2345 // several steps of a sweep
	db, ctx := openFile(t), t.Context()
	if err := db.Update(ctx, func(tx store.Tx) error {
		store.Save(tx, store.FormatKey, 1)
		for i := range records {
			store.Save(tx, store.K("old", store.Ordinal(i)), i)
		}
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	state := func() (state string) {
		if err := db.View(ctx, func(r store.Reader) error {
			format, _ := store.Load[int](r, store.FormatKey)
			sums := map[string]int{}
			for key, value := range r.Scan(store.Under("")) {
				if n, _ := store.Decode[int](r, key, value); key != store.FormatKey {
					sums[key.Parts()[0]] += n
				}
			}
			state = fmt.Sprint(format, sums)
			return nil
		}); err != nil {
			t.Fatal(err)
		}
		return state
	}
	renames, crash := 0, errors.New("the power went")
	rename := func(ctx context.Context, db store.DB) error {
		renames++
		return store.Sweep(ctx, db, store.Under(store.K("old")), func(tx store.Tx, key store.Key, value []byte) {
			tx.Put(store.K("new", key.Last()), value)
			tx.Delete(key)
		})
	}
	crashOnce := func(context.Context, store.DB) (err error) {
		err, crash = crash, nil
		return err
	}

	const sum = records * (records - 1) / 2
	if err := store.Migrate(ctx, db, rename, crashOnce); err == nil || state() != fmt.Sprintf("2 map[new:%d]", sum) {
		t.Fatalf("after a crash in the second step: %v, %s", err, state())
	}
	if err := store.Migrate(ctx, db, rename, crashOnce); err != nil || renames != 1 || state() != fmt.Sprintf("3 map[new:%d]", sum) {
		t.Fatalf("after a restart: %v, %d renames, %s", err, renames, state())
	}
	if err := store.CheckFormat(ctx, db); err == nil || !strings.Contains(err.Error(), "format 3 and this Daren reads up to 2") {
		t.Errorf("this build opens it with %v", err)
	}
}
