package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"daren/cmd/internal/config"
	"daren/cmd/internal/sample"
	"daren/store/bolt"
)

type initCommand struct {
	Language language `embed:""`
	Sample   bool     `help:"Load the sample agency, and ask nothing."`
}

func (c initCommand) Run(ctx context.Context, inv *invocation) error {
	path := inv.path(inv.Config)
	storePath := filepath.Join(filepath.Dir(path), config.Default().Store)
	for _, existing := range []string{path, storePath} {
		if _, err := os.Stat(existing); !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%s already exists, and init overwrites nothing: use another folder", existing)
		}
	}
	l := c.Language.choose(inv.getenv)
	contents := config.Starter(l)
	if c.Sample {
		contents = sample.Config(l)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	db, err := bolt.Open(ctx, storePath)
	if err != nil {
		return err
	}
	if c.Sample {
		err = sample.Load(ctx, db, config.Default().Agency.ID, time.Now())
	}
	if err := errors.Join(err, db.Close(), os.WriteFile(path, []byte(contents), 0o600)); err != nil {
		return err
	}
	_, err = fmt.Fprintf(inv.out, "Wrote %s and created its store. Next: daren chat\n", inv.Config)
	return err
}
