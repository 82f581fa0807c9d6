// Package app is the only place where Daren's parts are wired together.
package app

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"daren/agent"
	"daren/bot"
	"daren/bot/term"
	"daren/cmd/internal/config"
	"daren/internal/access"
	"daren/skills"
	"daren/store"
	"daren/store/backup"
	"daren/store/queue"
	"daren/store/records"
	"daren/tools"
	"daren/tools/gate"
	"daren/tools/memory"
	"daren/tools/people"
	"daren/tools/remote"
)

// A Reach says which surfaces a process is on. Work for the others stays queued.
type Reach int

// The reaches.
const (
	NoChat Reach = iota
	TerminalOnly
	TerminalAndBrowser
	Everywhere
)

// Options are what an [App] is made of.
type Options struct {
	Config config.Config
	DB     store.DB
	Reach  Reach
	Timing bot.Timing
	Log    *slog.Logger
	Now    func() time.Time
}

// An App is Daren, ready to run.
type App struct {
	Options
	Runner *queue.Runner
	Gate   *gate.Gate
	Agent  *agent.Agent // nil with no model
	Skills skills.Set
	Site   *Site // nil unless the reach takes in the browser

	models  models
	bridge  *remote.Bridge
	tenants []*Tenant
	// services run beside the queue, until their context ends.
	services []func(context.Context) error
}

// A Tenant is one agency's part of an app.
type Tenant struct {
	Config   config.Tenant
	Bot      *bot.Bot
	Terminal *term.Adapter // nil in a process that no terminal can reach
}

// New wires an app, and brings the store's tenants and members in line with the config.
func New(ctx context.Context, o Options) (*App, error) {
	if err := o.DB.View(ctx, backup.Whole); err != nil {
		return nil, err
	}
	o.DB = records.Mirrored(o.DB)
	skillSet, err := skills.Load(o.Config.SkillsDir)
	if err != nil {
		return nil, err
	}
	a := &App{Options: o, Skills: skillSet, Runner: queue.NewRunner(o.DB, o.Log, o.Now)}
	if a.models, err = a.connectModels(); err != nil {
		return nil, err
	}
	if o.Reach >= TerminalAndBrowser {
		if a.Site, err = openSite(o.Config.HTTP, o.Log); err != nil {
			return nil, err
		}
		a.services = append(a.services, a.Site.serve)
	}
	timeouts := gate.Timeouts{Read: o.Config.Limits.ReadTime, Outside: o.Config.Limits.OutsideTime}
	areas, err := a.areas(ctx)
	if err != nil {
		return nil, err
	}
	a.Gate = gate.New(o.DB, o.Log, o.Now, timeouts, areas...)
	a.Gate.Handle(a.Runner)
	metrics := newMetrics(o)
	if a.models.main != nil {
		a.Agent = agent.New(agent.Config{
			DB: o.DB, Gate: a.Gate, Model: a.models.main, Small: a.models.small,
			Skills: skillSet, Limits: o.Config.Limits.Turn, Log: o.Log, Now: o.Now, Ended: metrics.turnEnded,
		})
	}
	for _, tenant := range o.Config.Tenants() {
		if err := declare(ctx, o.DB, tenant); err != nil {
			return nil, err
		}
		a.tenants = append(a.tenants, a.newTenant(tenant))
	}
	a.serveMCP()
	a.serveBrowser()
	a.serveMonitoring(metrics)
	if !o.DB.Shared() {
		return a, a.Runner.Reclaim(ctx)
	}
	if o.Reach == NoChat {
		a.Runner.BeGuest()
	}
	return a, nil
}

// areas is the catalogue, in the order in which the model reads it.
func (a *App) areas(ctx context.Context) ([]tools.Area, error) {
	projects, err := a.projectArea()
	return slices.Concat(
		[]tools.Area{projects}, a.sourcingAreas(), []tools.Area{a.shortlistArea()}, a.outreachAreas(), a.reportAreas(),
		[]tools.Area{memory.Area(), people.Area(a.platforms()), a.signInArea(), a.upkeepArea(), agent.Area(a.Skills)}, a.remoteAreas(ctx),
	), err
}

func (a *App) platforms() []access.Platform {
	named := make([]access.Platform, len(a.Config.Platforms))
	for i, p := range a.Config.Platforms {
		named[i] = p.Platform
	}
	return named
}

func (a *App) newTenant(c config.Tenant) *Tenant {
	log := a.Log.With("agency", c.Agency.ID)
	t := &Tenant{Config: c, Bot: bot.New(bot.Config{
		Tenant: c.Agency.ID, DB: a.DB, Runner: a.Runner, Gate: a.Gate, Agent: a.Agent, Platforms: a.platforms(),
		Site: a.siteURL(), Limits: a.Config.Limits.Input, Timing: a.Timing, Log: log, Now: a.Now,
	})}
	attach := func(name access.Surface, adapter bot.Adapter) {
		a.services = append(a.services, t.Bot.Attach(name, adapter).Listen)
	}
	// On a shared store no terminal reaches daren serve, which must leave their work to the daren chat that has one.
	if a.Reach == TerminalOnly || a.Reach > TerminalOnly && !a.DB.Shared() {
		t.Terminal = term.New(a.Runner.Settle)
		attach(access.Terminal, t.Terminal)
	}
	if a.Reach == Everywhere {
		for name, app := range c.Apps {
			attach(name, app.Adapter(log))
		}
	}
	return t
}

// Run does the queue's work and listens on every surface, until ctx ends or a platform refuses the app for good.
func (a *App) Run(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		a.Runner.Run(ctx)
		return nil
	})
	for _, serve := range a.services {
		group.Go(func() error {
			if err := serve(ctx); ctx.Err() == nil {
				return err
			}
			return nil
		})
	}
	return group.Wait()
}

// While runs the app for as long as fn runs.
func (a *App) While(ctx context.Context, fn func(context.Context) error) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return a.Run(ctx) })
	group.Go(func() error {
		defer stop()
		return fn(ctx)
	})
	return group.Wait()
}

// Tenant returns an agency, or with no id the first.
func (a *App) Tenant(id access.TenantID) (*Tenant, error) {
	i := slices.IndexFunc(a.tenants, func(t *Tenant) bool { return id == "" || t.Config.Agency.ID == id })
	if i < 0 {
		return nil, fmt.Errorf("the config has no agency with the id %q", id)
	}
	return a.tenants[i], nil
}
