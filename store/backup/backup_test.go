package backup_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"daren/store"
	"daren/store/backup"
	"daren/store/bolt"
	"daren/store/postgres/pgtest"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openFile(t *testing.T) store.DB {
	db, err := bolt.Open(t.Context(), filepath.Join(t.TempDir(), "daren.db"))
	must(t, err)
	t.Cleanup(func() { must(t, db.Close()) })
	return db
}

// fill writes random values of up to some size, empty ones among them, under keys that are not all text.
func fill(t *testing.T, db store.DB, table string, records, size int) store.DB {
	random := rand.NewChaCha8([32]byte{})
	must(t, db.Update(t.Context(), func(tx store.Tx) error {
		for i := range records {
			value := make([]byte, i*7919%size)
			_, _ = random.Read(value)
			tx.Put(store.K(table, "\x00\xff达人", store.Ordinal(i)), value)
		}
		return nil
	}))
	return db
}

func contents(t *testing.T, db store.DB) map[store.Key]string {
	all := map[store.Key]string{}
	must(t, db.View(t.Context(), func(r store.Reader) error {
		for key, value := range r.Scan(store.Under("")) {
			all[key] = string(value)
		}
		return nil
	}))
	return all
}

func backUp(t *testing.T, db store.DB) []byte {
	var file bytes.Buffer
	must(t, backup.Write(t.Context(), db, &file, time.Unix(1e9, 0)))
	return file.Bytes()
}

func restore(t *testing.T, db store.DB, file []byte) error {
	return backup.Restore(t.Context(), db, bytes.NewReader(file), func(store.Tx, backup.Header) error { return nil })
}

func TestARestoreReplacesEverything(t *testing.T) {
	t.Parallel()
	for name, open := range map[string]func(*testing.T) store.DB{
		"bbolt":      openFile,
		"PostgreSQL": func(t *testing.T) store.DB { return pgtest.Open(t, pgtest.URL(t)) },
	} {
		t.Run("through "+name, func(t *testing.T) {
			t.Parallel()
			middle, last := fill(t, open(t), "stale", 700, 10), openFile(t)
			first := fill(t, fill(t, openFile(t), "small", 10_500, 40), "large", 3, 3<<20)
			must(t, restore(t, middle, backUp(t, first)))
			must(t, restore(t, last, backUp(t, middle)))
			if !maps.Equal(contents(t, first), contents(t, last)) {
				t.Error("the copy differs")
			}
		})
	}
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestABackupIsOneSnapshotAndStreams(t *testing.T) {
	t.Parallel()
	db := fill(t, openFile(t), "a", 2000, 1000)
	want := contents(t, db)
	var file bytes.Buffer
	writes := 0
	must(t, backup.Write(t.Context(), db, writerFunc(func(p []byte) (int, error) {
		writes++
		fill(t, db, "z"+store.Ordinal(writes), 1, 1) // ahead of the scan
		return file.Write(p)
	}), time.Now()))
	copied := openFile(t)
	must(t, restore(t, copied, file.Bytes()))
	if writes < 10 || !maps.Equal(want, contents(t, copied)) {
		t.Errorf("in %d writes, it copied %d records of %d", writes, len(contents(t, copied)), len(want))
	}

	full := errors.New("no space left")
	if err := backup.Write(t.Context(), db, writerFunc(func([]byte) (int, error) { return 0, full }), time.Now()); !errors.Is(err, full) {
		t.Errorf("on a full disk it returned %v", err)
	}
}

// repack changes what is inside the gzip stream, and gives that a valid sum of its own.
func repack(t *testing.T, file []byte, old, replacement string) []byte {
	line := bytes.IndexByte(file, '\n') + 1
	in, err := gzip.NewReader(bytes.NewReader(file[line:]))
	must(t, err)
	inner, err := io.ReadAll(in)
	must(t, err)
	out := bytes.NewBuffer(bytes.Clone(file[:line]))
	packed := gzip.NewWriter(out)
	_, err = packed.Write(bytes.Replace(inner, []byte(old), []byte(replacement), 1))
	must(t, errors.Join(err, packed.Close()))
	return out.Bytes()
}

func TestDamageIsFound(t *testing.T) {
	t.Parallel()
	db := fill(t, openFile(t), "table", 8, 40)
	file, want := backUp(t, db), contents(t, db)
	for i := range file {
		if _, err := backup.Verify(bytes.NewReader(file[:i])); err == nil {
			t.Errorf("the first %d of %d bytes pass", i, len(file))
		}
		// A few bytes of gzip's own mean nothing, so a change may pass if the records are the same.
		flipped, got := bytes.Clone(file), map[store.Key]string{}
		flipped[i] ^= 0x10
		if _, err := backup.Read(bytes.NewReader(flipped), func(key store.Key, value []byte) error {
			got[key] = string(value)
			return nil
		}); err == nil && !maps.Equal(got, want) {
			t.Errorf("a change to byte %d passes", i)
		}
	}
	for want, bad := range map[string][]byte{
		"not a file that daren backup wrote": []byte("name,link\n"),
		"checksum is wrong":                  repack(t, file, "table", "fable"),
		"upgrade Daren":                      repack(t, file, `"format":2`, `"format":3`),
		"damaged":                            append(bytes.Clone(file), "more"...),
	} {
		if _, err := backup.Verify(bytes.NewReader(bad)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAnUnfinishedRestoreIsNotWhole(t *testing.T) {
	t.Parallel()
	file, db := backUp(t, fill(t, openFile(t), "table", 50, 400)), openFile(t)
	if restore(t, db, file[:len(file)/2]) == nil {
		t.Fatal("half a file was restored")
	}
	for _, err := range []error{db.View(t.Context(), backup.Whole), backup.Write(t.Context(), db, io.Discard, time.Now())} {
		if !errors.Is(err, backup.ErrHalfRestored) {
			t.Errorf("got %v", err)
		}
	}
	must(t, restore(t, db, file))
	must(t, db.View(t.Context(), backup.Whole))
}
