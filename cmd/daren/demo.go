package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"daren/cmd/internal/app"
	"daren/cmd/internal/config"
	"daren/cmd/internal/sample"
	"daren/store/bolt"
)

type demoCommand struct {
	Language language `embed:""`
	JSON     bool     `help:"Read and write one JSON object a line."`
}

func (c demoCommand) Run(ctx context.Context, inv *invocation) (err error) {
	l := c.Language.choose(inv.getenv)
	cfg, err := config.Parse([]byte(sample.Config(l)), inv.getenv)
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "daren-demo")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	cfg.Store, inv.As = filepath.Join(dir, "daren.db"), cmp.Or(inv.As, "manager")
	cfg.HTTP.Listen = "127.0.0.1:0" // the usual port is left to daren serve

	db, err := bolt.Open(ctx, cfg.Store)
	if err != nil {
		return err
	}
	if err := sample.Load(ctx, db, cfg.Agency.ID, time.Now()); err != nil {
		return errors.Join(err, db.Close())
	}
	if c.JSON {
		return inv.hold(ctx, cfg, db, app.TerminalOnly, inv.speakJSON)
	}
	return inv.hold(ctx, cfg, db, app.TerminalAndBrowser, func(ctx context.Context, a *app.App) error {
		link, err := inv.signInLink(ctx, a)
		if err != nil {
			return err
		}
		fmt.Fprintln(inv.out, l.T("console.demo", string(inv.As)))
		fmt.Fprintln(inv.out, l.T("web.demo_link", link))
		if cfg.Model == nil {
			fmt.Fprintln(inv.out, l.T("model.none"))
		}
		return inv.console(ctx, inv.As, l, func(ctx context.Context, piped *invocation) error { return piped.speakJSON(ctx, a) })
	})
}
