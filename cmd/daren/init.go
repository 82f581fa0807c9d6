package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"daren/cmd/internal/config"
	"daren/cmd/internal/sample"
	"daren/cmd/internal/setup"
	"daren/internal/text"
	"daren/store"
	"daren/store/bolt"
	"daren/store/postgres"
)

type initCommand struct {
	Language language `embed:""`
	Sample   bool     `help:"Load the sample agency, and ask nothing."`
	BaseURL  string   `placeholder:"URL" help:"Use this address in place of the chat platform's own."`
	Store    string   `placeholder:"URL" help:"Keep the records in this empty PostgreSQL database, in place of a file."`
}

func (c initCommand) Run(ctx context.Context, inv *invocation) error {
	path := inv.path(inv.Config)
	storePath := cmp.Or(c.Store, filepath.Join(filepath.Dir(path), config.Default().Store))
	if c.Store != "" && !postgres.IsURL(c.Store) {
		return errors.New("--store must start with postgres://")
	}
	if err := cmp.Or(vacant(path), vacant(storePath)); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	contents, next := sample.Config(c.Language.choose(inv.getenv)), "Next: daren chat"
	var err error
	if !c.Sample {
		contents, next, err = c.interview(ctx, inv, path)
	}
	if err == nil && c.Store != "" {
		contents += "\nstore: ${" + storeVariable + "}\n"
		err = c.saveAddress(inv, path)
	}
	if err == nil {
		err = c.create(ctx, path, storePath, contents)
	}
	if err != nil {
		return fmt.Errorf("%w\nTo carry on, run daren init again. It uses any secret that it has saved in %s", err, config.SecretsFile(inv.Config))
	}
	if inv.Config != usualConfig {
		next += ", with --config " + inv.Config
	}
	_, err = fmt.Fprintf(inv.out, "Wrote %s and created its store.\n%s\n", inv.Config, next)
	return err
}

const storeVariable = "DAREN_STORE"

// saveAddress keeps the database's address with the secrets, since it may hold a password.
func (c initCommand) saveAddress(inv *invocation, path string) error {
	secrets, err := config.ReadSecrets(path, inv.getenv)
	if err != nil {
		return err
	}
	if set := inv.getenv(storeVariable); set != "" && set != c.Store {
		return errors.New(storeVariable + " is set to another address than --store, and would outrank it")
	}
	return secrets.Save(map[string]string{storeVariable: c.Store})
}

func vacant(path string) error {
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s already exists, and init overwrites nothing: check what is there with daren doctor, or use another folder", path)
	}
	return nil
}

// interview returns the text of a config that loads, and what is left to do.
func (c initCommand) interview(ctx context.Context, inv *invocation, path string) (contents, next string, err error) {
	secrets, err := config.ReadSecrets(path, inv.getenv)
	if err != nil {
		return "", "", err
	}
	starter, err := setup.Interview{In: inv.in, Out: inv.out, Platforms: config.Default().Platforms, Secrets: secrets, BaseURL: c.BaseURL}.Run(ctx)
	if err != nil {
		return "", "", err
	}
	starter.Language = c.Language.choose(inv.getenv)
	if contents, err = starter.Text(); err != nil {
		return "", "", err
	}
	cfg, err := config.Parse([]byte(contents), secrets.Get)
	if starter.Language != text.ZH {
		next = "Its time_zone is " + cfg.Record().TimeZone + ": change that if your team is elsewhere.\n"
	}
	if cfg.Model == nil {
		next += "Name a model in it: until then, only buttons work.\n"
	}
	if len(cfg.Apps) == 0 {
		return contents, next + "Next: daren chat", err
	}
	if starter.Admin == "" {
		next += "Give its admin your id on the platform, as config.example.yaml shows: until then, nobody there is let in.\n"
	}
	return contents, next + "Next: daren doctor, then daren serve", err
}

// create makes the store and the config, or neither, so that init can be run again.
func (c initCommand) create(ctx context.Context, path, storePath, contents string) (err error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = file.WriteString(contents)
	if err = errors.Join(err, file.Close()); err == nil {
		err = c.createStore(ctx, storePath)
	}
	if err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

func (c initCommand) createStore(ctx context.Context, path string) error {
	if err := vacant(path); err != nil { // the interview may have taken minutes
		return err
	}
	db, err := openStore(ctx, path)
	if err == nil {
		if err = db.View(ctx, unused); err == nil && c.Sample {
			err = sample.Load(ctx, db, config.Default().Agency.ID, time.Now())
		}
		err = errors.Join(err, db.Close())
	}
	if err != nil && !errors.Is(err, bolt.ErrLocked) && !postgres.IsURL(path) {
		return errors.Join(err, os.RemoveAll(path))
	}
	return err
}

func unused(snapshot store.Reader) error {
	if !store.Empty(snapshot) {
		return errors.New("the database already holds Daren's records, and init overwrites nothing: to add a replica, copy the config")
	}
	return nil
}
