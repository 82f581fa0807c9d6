package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"daren/cmd/internal/config"
	"daren/cmd/internal/control"
	"daren/store/backup"
	"daren/store/postgres"
)

type backupCommand struct {
	File  string `arg:"" help:"The file to write."`
	Force bool   `aliases:"yes" help:"Replace the file if it exists."`
}

// Run writes the file itself, even when another process holds the store: that one only streams to it.
func (c backupCommand) Run(ctx context.Context, inv *invocation) error {
	if inv.host != nil {
		return backup.Write(ctx, inv.host.DB, inv.out, inv.host.Now())
	}
	settings, err := inv.loadConfig()
	if err != nil {
		return err
	}
	path := inv.path(c.File)
	if err := cmp.Or(c.mayWrite(path, settings), storeExists(settings)); err != nil {
		return err
	}
	contents, err := saveBackup(path, func(out io.Writer) error {
		return cmp.Or(inv.stream(ctx, settings, out), c.mayWrite(path, settings))
	})
	if err != nil {
		return fmt.Errorf("back up to %s: %w", c.File, err)
	}
	_, err = fmt.Fprintf(inv.out, "Wrote %s: %s.\n", c.File, describe(contents))
	return err
}

// saveBackup gives a backup its name only once it is on disk, and has been read back.
func saveBackup(path string, write func(io.Writer) error) (contents backup.Contents, err error) {
	file, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".*") // its owner's alone
	if failure, failed := errors.AsType[*fs.PathError](err); failed {
		failure.Path = filepath.Dir(path) // the temporary name means nothing to anyone
	}
	if err != nil {
		return contents, err
	}
	defer os.Remove(file.Name())
	defer file.Close()
	if err := cmp.Or(write(file), file.Sync()); err != nil {
		return contents, err
	}
	if contents, err = backup.Verify(fromStart(file)); err != nil {
		return contents, fmt.Errorf("read it back: %w", err)
	}
	if err := file.Close(); err != nil {
		return contents, err
	}
	return contents, rename(file.Name(), path)
}

// rename is [os.Rename], made to outlast a power cut.
func rename(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	if folder, err := os.Open(filepath.Dir(to)); err == nil {
		_, _ = folder.Sync(), folder.Close() // not every system can sync a folder
	}
	return nil
}

func (c backupCommand) mayWrite(path string, settings config.Config) error {
	existing, err := os.Stat(path)
	if err != nil {
		return nil //nolint:nilerr // if it is not merely missing, writing will say why
	}
	switch own, _ := os.Stat(settings.Store); {
	case !existing.Mode().IsRegular() || os.SameFile(existing, own):
		return fmt.Errorf("%s is the store itself, or not a plain file: name another", c.File)
	case !c.Force:
		return fmt.Errorf("%s exists: name another file, or add --force to replace it", c.File)
	}
	return nil
}

// storeExists keeps a mistyped path from giving a backup of nothing.
func storeExists(settings config.Config) error {
	if postgres.IsURL(settings.Store) {
		return nil
	}
	_, err := os.Stat(settings.Store)
	return withAdvice(err, "There is no store to back up: check store in the config.")
}

// stream starts no app, so a backup of a stopped Daren runs none of its queued work.
func (inv *invocation) stream(ctx context.Context, settings config.Config, out io.Writer) error {
	db, conn, err := inv.acquire(ctx, settings.Store)
	switch {
	case err != nil:
		return err
	case db != nil:
		return errors.Join(backup.Write(ctx, db, out, time.Now()), db.Close())
	}
	defer conn.Close()
	return conn.Run(ctx, control.Request{Args: inv.args, Dir: inv.dir}, nil, out)
}

func fromStart(file *os.File) io.Reader { return io.NewSectionReader(file, 0, 1<<62) }

func describe(c backup.Contents) string {
	return fmt.Sprintf("%d records, as of %s", c.Records, c.Taken.Format(time.RFC3339))
}
