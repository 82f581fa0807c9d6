package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"daren/store"
	"daren/store/backup"
	"daren/store/bolt"
	"daren/tools/upkeep"
)

// A restoration replaces a store's data with a backup's. Whenever it stops, the old data is still somewhere.
type restoration struct {
	from  *os.File
	old   store.DB // which no other process has open
	keep  bool     // it holds data
	began time.Time
}

func (r restoration) fill(ctx context.Context, db store.DB) error {
	return backup.Restore(ctx, db, fromStart(r.from), func(tx store.Tx, h backup.Header) error {
		upkeep.Hold(tx, h.Taken, time.Now().UTC())
		return nil
	})
}

func (r restoration) keptAs(path string) string {
	return path + ".replaced-" + r.began.Format("20060102-150405.000")
}

// inPlace restores a database, after backing it up under a name that begins with stem.
func (r restoration) inPlace(ctx context.Context, stem string) (kept string, err error) {
	if r.keep {
		kept = r.keptAs(stem) + ".backup"
		if _, err := saveBackup(kept, func(out io.Writer) error { return backup.Write(ctx, r.old, out, r.began) }); err != nil {
			return "", fmt.Errorf("nothing has changed, since the old data could not be backed up to this folder: %w", err)
		}
	}
	if err := r.fill(ctx, r.old); err != nil {
		return kept, fmt.Errorf("the restore did not finish, and Daren will not start until one does: %w", err)
	}
	return kept, nil
}

// beside builds a new file next to the store's, and then gives it the store's name.
func (r restoration) beside(ctx context.Context, path string) (kept string, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("the restore did not finish, and the store is as it was: %w", err)
		}
	}()
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return "", err
	}
	fresh := path + ".restoring"
	if err := os.Remove(fresh); err != nil && !errors.Is(err, fs.ErrNotExist) { // what an interrupted restore left
		return "", err
	}
	defer os.Remove(fresh)
	db, err := bolt.Open(ctx, fresh)
	if err != nil {
		return "", err
	}
	if err := errors.Join(r.fill(ctx, db), db.Close()); err != nil {
		return "", err
	}
	if r.keep {
		// A link, so that at no moment is there no store, in whose place Daren would start an empty one.
		kept = r.keptAs(path)
		if err := os.Link(path, kept); err != nil {
			return "", fmt.Errorf("keep the old file (or move it aside yourself): %w", err)
		}
	}
	if runtime.GOOS == "windows" { // which replaces no file that is open
		_ = r.old.Close() // if that fails, so does the renaming
	}
	return kept, rename(fresh, path)
}
