package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"daren/cmd/internal/app"
	"daren/cmd/internal/config"
	"daren/cmd/internal/control"
	"daren/internal/access"
	"daren/internal/logs"
	"daren/store"
	"daren/store/bolt"
	"daren/store/postgres"
)

// A short command holds the store without serving it, and a large import is the longest of those.
const (
	lockPatience = 5 * time.Minute
	lockSilence  = time.Second // a longer wait is explained
	lockPoll     = 20 * time.Millisecond
)

func (inv *invocation) loadConfig() (config.Config, error) {
	c, err := config.Load(inv.path(inv.Config), inv.getenv)
	if err != nil {
		return c, err
	}
	var agencies []string
	for _, tenant := range c.Tenants() {
		agencies = append(agencies, string(tenant.Agency.ID))
	}
	if inv.Agency != "" && !slices.Contains(agencies, string(inv.Agency)) {
		return c, fmt.Errorf("--agency: the config has no agency with the id %q; name one of: %s", inv.Agency, strings.Join(agencies, ", "))
	}
	return c, nil
}

// openStore opens a config's store: a file, or a database.
func openStore(ctx context.Context, location string) (db store.DB, err error) {
	if postgres.IsURL(location) {
		db, err = postgres.Open(ctx, location)
	} else {
		db, err = bolt.Open(ctx, location)
	}
	if err != nil {
		return nil, err // and not a nil pointer in an interface
	}
	return db, nil
}

// othersOn counts the other processes that have db open.
func othersOn(ctx context.Context, db store.DB) (int, error) {
	if shared, is := db.(*postgres.DB); is {
		return shared.Others(ctx)
	}
	return 0, nil
}

// acquire takes the store, or connects to the process that holds its file and serves it.
func (inv *invocation) acquire(ctx context.Context, path string) (store.DB, *control.Conn, error) {
	silence := time.After(lockSilence)
	for deadline := time.Now().Add(lockPatience); time.Now().Before(deadline); {
		db, err := openStore(ctx, path)
		if !errors.Is(err, bolt.ErrLocked) {
			return db, nil, err
		}
		if conn, served := control.Dial(path); served {
			return nil, conn, nil
		}
		select {
		case <-time.After(lockPoll):
		case <-silence:
			fmt.Fprintf(inv.errOut, "Waiting for another process, such as an import, to finish with %s. Ctrl-C gives up.\n", path)
		case <-ctx.Done():
			return nil, nil, ctx.Err()
		}
	}
	return nil, nil, fmt.Errorf("another process holds %s and does not answer: stop it, or run this as the same user", path)
}

// withApp runs fn on the app that holds the store. If that is another process,
// the command line is sent there, and comes back to this call with a host.
func (inv *invocation) withApp(ctx context.Context, reach app.Reach, fn func(context.Context, *app.App) error) error {
	if inv.host != nil {
		return fn(ctx, inv.host)
	}
	c, err := inv.loadConfig()
	if err != nil {
		return err
	}
	db, conn, err := inv.acquire(ctx, c.Store)
	switch {
	case err != nil:
		return withAdvice(err, "Check store in "+inv.Config+". daren doctor says more.")
	case db != nil:
		return inv.hold(ctx, c, db, reach, fn)
	}
	defer conn.Close()
	var in io.Reader
	switch reach {
	case app.Everywhere:
		return fmt.Errorf("daren serve or daren chat is already running on %s: stop it first", c.Store)
	case app.TerminalOnly:
		in = inv.in
	}
	return conn.Run(ctx, control.Request{Args: inv.args, Dir: inv.dir}, in, inv.out)
}

// hold runs the app on db for as long as fn runs, and closes db. An app that
// holds a file for long also runs other processes' commands.
func (inv *invocation) hold(ctx context.Context, c config.Config, db store.DB, reach app.Reach, fn func(context.Context, *app.App) error) (err error) {
	defer func() { err = logs.Redact(errors.Join(err, db.Close()), c.Credentials()) }()
	if shared, is := db.(*postgres.DB); is && reach == app.TerminalOnly {
		// A terminal's files and rooms are known only to its process, so no other may take its work.
		if err := shared.Occupy(ctx, "terminal"); errors.Is(err, postgres.ErrOccupied) {
			return errors.New("another daren chat is open on this database, which takes one at a time: close it, or use the browser")
		} else if err != nil {
			return err
		}
	}
	level := c.LogLevel
	if reach != app.Everywhere {
		level = max(level, slog.LevelWarn) // a person is reading this terminal
	}
	log := logs.New(inv.errOut, c.LogFormat, level, c.Credentials())
	a, err := app.New(ctx, app.Options{Config: c, DB: db, Reach: reach, Log: log, Now: time.Now})
	if err != nil {
		return err
	}
	if reach == app.NoChat || db.Shared() {
		return a.While(ctx, func(ctx context.Context) error { return fn(ctx, a) })
	}

	socket, err := control.Listen(c.Store)
	if err != nil {
		return err
	}
	return a.While(ctx, func(ctx context.Context) error {
		var serving errgroup.Group
		serving.Go(func() error {
			return socket.Serve(ctx, func(ctx context.Context, r control.Request, in io.Reader, out io.Writer) error {
				return run(ctx, &invocation{args: r.Args, dir: r.Dir, in: in, out: out, errOut: out, getenv: inv.getenv, host: a})
			})
		})
		err := fn(ctx, a)
		_ = socket.Drain() // it is closed already if ctx has ended
		return errors.Join(err, serving.Wait())
	})
}

// member returns who the command acts as.
func (inv *invocation) member(ctx context.Context, a *app.App) (*app.Tenant, access.Member, error) {
	tenant, err := a.Tenant(inv.Agency)
	if err != nil {
		return nil, access.Member{}, err
	}
	member, err := a.Member(ctx, tenant, inv.As)
	return tenant, member, err
}
