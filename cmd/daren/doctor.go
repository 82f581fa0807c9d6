package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"time"

	"daren/cmd/internal/app"
	"daren/cmd/internal/config"
	"daren/cmd/internal/control"
	"daren/cmd/internal/doctor"
	"daren/internal/health"
	"daren/store"
	"daren/store/postgres"
)

type doctorCommand struct {
	Live bool          `help:"Also post each kind of card to an admin on each platform, and wait for a click."`
	Wait time.Duration `default:"3m" help:"How long --live waits for the click."`
	JSON bool          `help:"Print the findings as JSON."`
}

func (c doctorCommand) Run(ctx context.Context, inv *invocation) error {
	if inv.host != nil { // the doctor is in another process, and asks only what it cannot see
		return json.NewEncoder(inv.out).Encode(doctor.Hold(ctx, inv.host))
	}
	var report doctor.Report
	show := func(more doctor.Report) {
		if report = append(report, more...); !c.JSON {
			more.Print(inv.out)
		}
	}
	if cfg, err := inv.loadConfig(); err != nil {
		show(doctor.Unloadable(err))
	} else if err := c.examine(ctx, inv, cfg, show); err != nil {
		return err
	}
	if c.JSON {
		if err := json.NewEncoder(inv.out).Encode(report); err != nil {
			return err
		}
	}
	if failed := report.Count(health.Fail); failed > 0 {
		return fmt.Errorf("%d of %d checks failed", failed, len(report))
	}
	return nil
}

func (c doctorCommand) examine(ctx context.Context, inv *invocation, cfg config.Config, show func(doctor.Report)) (err error) {
	_, absent := os.Stat(cfg.Store)
	const patience = 15 * time.Second
	opening, cancel := context.WithTimeout(ctx, patience)
	defer cancel()

	var a *app.App
	var held doctor.Holding
	switch db, conn, failure := inv.acquire(opening, cfg.Store); {
	case failure != nil && postgres.IsURL(cfg.Store):
		held.Findings = doctor.Report{{Subject: "store", Level: health.Fail, Problem: failure.Error(),
			Fix: "Check that PostgreSQL is running, and that the user in store may connect to the database and create tables in it."}}
	case errors.Is(failure, context.DeadlineExceeded):
		held = doctor.Busy(cfg.Store)
	case failure != nil:
		held = doctor.Unopenable(failure)
	case conn != nil:
		defer conn.Close()
		held = askHolder(ctx, conn)
	default:
		defer func() { err = errors.Join(err, db.Close()) }()
		if a, held = holdIdle(ctx, cfg, db); errors.Is(absent, fs.ErrNotExist) && !db.Shared() {
			held.Created(cfg.Store)
		}
		if held.Replicas, err = othersOn(ctx, db); err != nil {
			return err
		}
		if held.Replicas > 0 {
			a = nil // a live check would share their events
		}
	}
	show(doctor.Examine(ctx, inv.path(inv.Config), cfg, held, time.Now))
	if c.Live {
		show(doctor.Live(ctx, a, held, c.Wait, inv.errOut))
	}
	return nil
}

// holdIdle wires an app that is never run, so that a check-up sends and spends nothing that was queued.
func holdIdle(ctx context.Context, cfg config.Config, db store.DB) (*app.App, doctor.Holding) {
	cfg.SkillsDir = "" // a bad skill is a finding of its own
	a, err := app.New(ctx, app.Options{Config: cfg, DB: db, Reach: app.NoChat, Log: slog.New(slog.DiscardHandler), Now: time.Now})
	if err != nil {
		return nil, doctor.Unstartable(err)
	}
	return a, doctor.Hold(ctx, a)
}

func askHolder(ctx context.Context, conn *control.Conn) (held doctor.Holding) {
	var answer bytes.Buffer
	err := conn.Run(ctx, control.Request{Args: []string{"doctor"}}, nil, &answer)
	if err == nil {
		err = json.Unmarshal(answer.Bytes(), &held)
	}
	if err != nil {
		return doctor.Unopenable(err)
	}
	return held
}
