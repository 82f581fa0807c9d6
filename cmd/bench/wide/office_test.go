package wide

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"daren/bot"
	"daren/cmd/internal/app"
	"daren/cmd/internal/config"
	"daren/internal/access"
	fakefeishu "daren/internal/fake/feishu"
	fakemail "daren/internal/fake/mail"
	fakemodel "daren/internal/fake/model"
	fakeslack "daren/internal/fake/slack"
	fakeyoutube "daren/internal/fake/youtube"
	"daren/internal/mail"
	"daren/store"
	"daren/store/bolt"
	"daren/store/postgres"
	"daren/store/postgres/pgtest"
	"daren/store/records"
	"daren/tools"
)

// A backend is a kind of store.
type backend string

const (
	onBolt     backend = "bbolt"
	onPostgres backend = "PostgreSQL"
)

// fresh returns the place of an empty store, as a config gives it.
func (b backend) fresh(t testing.TB) string {
	if b == onPostgres {
		return pgtest.URL(t)
	}
	return filepath.Join(t.TempDir(), "daren.db")
}

func (b backend) open(t testing.TB, place string) store.DB {
	if b == onPostgres {
		db, err := postgres.Open(t.Context(), place)
		must(t, err)
		return db
	}
	db, err := bolt.Open(t.Context(), place)
	must(t, err)
	return db
}

// An office is an agency's store, the fakes around it, and Daren serving on every surface.
type office struct {
	*agency
	backend backend
	place   string
	dir     string // holds the config
	seats   int    // taken so far

	model   *fakemodel.Server
	feishu  *fakefeishu.Server
	slack   *fakeslack.Server
	mailbox *fakemail.Server
	youtube *fakeyoutube.Server

	db      *meter // nil once the app has stopped
	app     *app.App
	tools   map[string]*tools.Tool // of the staff's rooms and of clients'
	skipped atomic.Int64           // how far its clock has been moved on
	stop    func()
}

func openOffice(t testing.TB, b backend, scale int) *office {
	o := &office{
		agency: invent(t, scale), backend: b, place: b.fresh(t), dir: t.TempDir(),
		model: fakemodel.Start(t, fakemodel.Forgetful()), feishu: fakefeishu.New(t, fakefeishu.Options{NoRateLimits: true}), slack: fakeslack.New(t),
		mailbox: fakemail.Start(t, mail.Plaintext, time.Now), youtube: fakeyoutube.Start(t),
	}
	o.slack.RateLimits(false)
	o.model.Respond(func(fakemodel.Request) fakemodel.Step { return agree() })
	o.db = &meter{DB: b.open(t, o.place)}
	o.load(o.db)
	if b == onPostgres {
		pgtest.Exec(t, o.place, "VACUUM ANALYZE daren_records") // as it would have been by now
	}
	c, err := config.Load(o.writeConfig("daren.yaml", o.place), func(string) string { return "" })
	must(t, err)
	o.app, err = app.New(t.Context(), app.Options{
		Config: c, DB: o.db, Reach: app.Everywhere, Now: func() time.Time { return time.Now().Add(time.Duration(o.skipped.Load())) },
		Timing: bot.Timing{Patience: time.Hour, Unpaced: true},
		Log:    slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelError})),
	})
	must(t, err)
	o.tools = o.catalogue()

	// Every input gets a cause, so that settle can wait for all that follows from it.
	ctx, cancel := context.WithCancel(bot.WithCause(context.Background(), cause))
	var running sync.WaitGroup
	running.Go(func() {
		if err := o.app.Run(ctx); err != nil {
			t.Errorf("the app stopped: %v", err)
		}
	})
	o.stop = sync.OnceFunc(func() {
		cancel()
		running.Wait()
		must(t, o.db.Close())
		o.db = nil
	})
	t.Cleanup(o.stop)
	return o
}

func agree() fakemodel.Step { return fakemodel.Say("好的。") }

const (
	cause     = "bench"
	mailEvery = 20 * time.Minute // so that a round comes only when the clock is moved
)

func (o *office) writeConfig(name, place string) (path string) {
	server := func(s mail.Server) string {
		return fmt.Sprintf("{host: %s, port: %d, security: %s, user: %s, password: %s}", s.Host, s.Port, s.Security, s.User, s.Password)
	}
	path = filepath.Join(o.dir, name)
	must(o.t, os.WriteFile(path, fmt.Appendf(nil, `store: %q
agency: {language: zh}
members: [{id: admin, role: admin}]
http: {listen: "127.0.0.1:0"}
limits: {turns_per_minute: 10000}
policy: {daily_credits: 10000}
model: {base_url: %q, api_key: %s, name: %s, retries: 0}
feishu: {base_url: %q, app_id: %s, app_secret: %s}
slack: {base_url: %q, bot_token: %s, app_token: %s}
providers: {sample: true, youtube: {base_url: %q, api_key: %s}}
mail: {from: %s, name: Agency, postal_address: 1 Example Road, every: %s, smtp: %s, imap: %s}
`, place, o.model.URL(), fakemodel.Key, fakemodel.Name, o.feishu.URL, fakefeishu.AppID, fakefeishu.AppSecret,
		o.slack.URL, fakeslack.BotToken, fakeslack.AppToken, o.youtube.URL(), fakeyoutube.Key,
		fakemail.Address, mailEvery, server(o.mailbox.SMTP), server(o.mailbox.IMAP)), 0o600))
	return path
}

// settle waits until Daren has done all that it was given.
func (o *office) settle() {
	o.await(func(ctx context.Context) error { return o.app.Runner.Settle(ctx, "") })
}

func (o *office) await(wait func(context.Context) error) {
	ctx, cancel := context.WithTimeout(o.t.Context(), time.Minute)
	defer cancel()
	must(o.t, wait(ctx))
}

// with lends fn the store, which it opens if the app has stopped.
func (o *office) with(fn func(store.DB)) {
	if o.db != nil {
		fn(o.db)
		return
	}
	db := o.backend.open(o.t, o.place)
	defer func() { must(o.t, db.Close()) }()
	fn(db)
}

func (o *office) edit(fn func(*records.Writer, store.Tx)) {
	o.with(func(db store.DB) { write(o.t, db, fn) })
}

func look[T any](o *office, fn func(*records.Reader) T) (found T) {
	o.with(func(db store.DB) {
		must(o.t, db.View(o.t.Context(), func(snapshot store.Reader) error {
			found = fn(records.Read(snapshot, access.System(tenant)))
			return nil
		}))
	})
	return found
}

func (o *office) catalogue() map[string]*tools.Tool {
	all := map[string]*tools.Tool{}
	for _, scope := range []access.Scope{access.Staff(), {Customer: o.customers[0].ID}} {
		for _, tool := range o.app.Gate.Catalogue(tenant, scope) {
			all[tool.Name] = tool
		}
	}
	return all
}
