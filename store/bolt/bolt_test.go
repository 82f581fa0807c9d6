package bolt

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"daren/store"
	"daren/store/storetest"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newPath(t testing.TB) string { return filepath.Join(t.TempDir(), "daren.db") }

func open(t testing.TB, path string) *DB {
	t.Helper()
	db, err := Open(t.Context(), path)
	must(t, err)
	t.Cleanup(func() { must(t, db.Close()) })
	return db
}

func TestContract(t *testing.T) {
	storetest.Run(t, func(t *testing.T) store.DB { return open(t, newPath(t)) })
}

func TestFileIsPrivateLockedAndKept(t *testing.T) {
	path := newPath(t)
	db := open(t, path)
	must(t, db.Update(t.Context(), func(tx store.Tx) error { store.Save(tx, store.K("k"), 7); return nil }))
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the file is %v, %v", info, err)
	}
	if _, err := Open(t.Context(), path); !errors.Is(err, ErrLocked) {
		t.Errorf("a second Open gave %v", err)
	}
	must(t, db.Close())
	if db.Update(t.Context(), func(store.Tx) error { return nil }) == nil {
		t.Error("a closed store took an update")
	}
	must(t, open(t, path).View(t.Context(), func(r store.Reader) error {
		if n, _ := store.Load[int](r, store.K("k")); n != 7 {
			t.Errorf("got %d", n)
		}
		return nil
	}))
}

func TestFilesThatItMustNotTouchAreRefused(t *testing.T) {
	newer, foreign := newPath(t), newPath(t)
	db := open(t, newer)
	must(t, db.Update(t.Context(), func(tx store.Tx) error { store.Save(tx, store.K("format"), store.Format+1); return nil }))
	must(t, db.Close())
	must(t, os.WriteFile(foreign, []byte(strings.Repeat("name,followers\n", 2000)), 0o600))

	for path, want := range map[string]string{newer: "upgrade Daren", foreign: "invalid database"} {
		before, err := os.ReadFile(path)
		must(t, err)
		for range 2 { // a refusal lets go of the lock
			if _, err := Open(t.Context(), path); !strings.Contains(fmt.Sprint(err), want) {
				t.Errorf("got %v, want %s", err, want)
			}
		}
		if after, _ := os.ReadFile(path); string(after) != string(before) {
			t.Errorf("%s: the file was changed", want)
		}
	}
}

// together commits updates as one group, and returns their errors.
func together(db *DB, fns ...func(store.Tx) error) (errs []error) {
	var group []*update
	for _, fn := range fns {
		group = append(group, &update{fn: fn, done: make(chan struct{})})
	}
	db.commit(group)
	for _, u := range group {
		errs = append(errs, u.err)
	}
	return errs
}

func TestGroupKeepsItsGoodUpdates(t *testing.T) {
	db := open(t, newPath(t))
	add := func(letter string, then func(store.Tx) error) func(store.Tx) error {
		return func(tx store.Tx) error {
			tx.Put(store.K("word"), []byte(string(tx.Get(store.K("word")))+letter))
			return then(tx)
		}
	}
	succeed := func(store.Tx) error { return nil }
	errs := together(db,
		add("a", succeed),
		add("x", func(store.Tx) error { return errors.New("refused") }),
		add("x", func(tx store.Tx) error { tx.Put("", nil); return nil }),
		add("b", succeed),
		add("x", func(store.Tx) error { panic("oops") }),
		add("c", succeed),
	)
	for i, failed := range []bool{false, true, true, false, true, false} {
		if (errs[i] != nil) != failed {
			t.Errorf("update %d: %v", i, errs[i])
		}
	}
	must(t, db.View(t.Context(), func(r store.Reader) error {
		if word := string(r.Get(store.K("word"))); word != "abc" {
			t.Errorf("got %q", word)
		}
		return nil
	}))
}

func TestBackwardScanCrossesPagesThatItsGroupEmptied(t *testing.T) {
	db := open(t, newPath(t))
	row := func(i int) store.Key { return store.K("row", store.Ordinal(i)) }
	must(t, db.Update(t.Context(), func(tx store.Tx) error {
		for i := range 1000 {
			tx.Put(row(i), make([]byte, 100))
		}
		return nil
	}))
	seen := 0
	must(t, errors.Join(together(db,
		func(tx store.Tx) error {
			for i := 100; i < 900; i++ {
				tx.Delete(row(i))
			}
			return nil
		},
		func(tx store.Tx) error {
			for range tx.Scan(store.Under(store.K("row")).Backward()) {
				seen++
			}
			return nil
		},
	)...))
	if seen != 200 {
		t.Errorf("saw %d rows of 200", seen)
	}
}

func BenchmarkUpdate(b *testing.B) {
	for _, writers := range []int{1, 64} {
		b.Run(fmt.Sprintf("writers=%d", writers), func(b *testing.B) {
			db, value := open(b, newPath(b)), make([]byte, 256)
			var next atomic.Int64
			var running sync.WaitGroup
			b.ResetTimer()
			for range writers {
				running.Go(func() {
					for n := next.Add(1); n <= int64(b.N); n = next.Add(1) {
						if err := db.Update(b.Context(), func(tx store.Tx) error { tx.Put(store.K("row", store.Ordinal(n)), value); return nil }); err != nil {
							b.Error(err)
						}
					}
				})
			}
			running.Wait()
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "updates/s")
		})
	}
}
