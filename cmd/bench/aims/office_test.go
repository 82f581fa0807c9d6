package aims

import (
	"context"
	"encoding/json"
	"log/slog"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"daren/bot"
	"daren/cmd/internal/app"
	"daren/cmd/internal/config"
	"daren/internal/access"
	"daren/store"
	"daren/store/bolt"
	"daren/store/postgres/pgtest"
	"daren/store/records"
	"daren/tools"
	"daren/tools/gate"
)

const tenant access.TenantID = "main"

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openBolt(t testing.TB) store.DB {
	db, err := bolt.Open(t.Context(), filepath.Join(t.TempDir(), "daren.db"))
	must(t, err)
	t.Cleanup(func() { must(t, db.Close()) })
	return db
}

// onEachStore runs fn on an empty bbolt file, and on PostgreSQL if there is a server.
func onEachStore(b *testing.B, fn func(*testing.B, store.DB)) {
	b.Run("bbolt", func(b *testing.B) { fn(b, openBolt(b)) })
	b.Run("PostgreSQL", func(b *testing.B) { fn(b, pgtest.Open(b, pgtest.URL(b))) })
}

// An office is the app, running in this process.
type office struct {
	*app.App
	t     testing.TB
	admin access.Member
}

const adminAlone = "members: [{id: admin, role: admin}]\n"

func openOffice(t testing.TB, db store.DB, yaml string) *office {
	c, err := config.Parse([]byte("agency: {language: en}\nlimits: {turns_per_minute: 10000}\n"+yaml), func(string) string { return "" })
	must(t, err)
	o := &office{t: t}
	o.App, err = app.New(t.Context(), app.Options{
		Config: c, DB: db, Reach: app.Everywhere, Now: time.Now, Timing: bot.Timing{Patience: time.Hour, Unpaced: true},
		Log: slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelError})),
	})
	must(t, err)
	o.read(func(db *records.Reader) { o.admin, _ = db.Member("admin") })

	ctx, stop := context.WithCancel(context.WithoutCancel(t.Context()))
	var running sync.WaitGroup
	running.Go(func() {
		if err := o.Run(ctx); err != nil {
			t.Errorf("the app stopped: %v", err)
		}
	})
	t.Cleanup(func() {
		stop()
		running.Wait()
	})
	return o
}

func (o *office) read(fn func(*records.Reader)) {
	must(o.t, o.DB.View(o.t.Context(), func(kv store.Reader) error {
		fn(records.Read(kv, access.System(tenant)))
		return nil
	}))
}

func (o *office) write(fn func(*records.Writer)) {
	must(o.t, o.DB.Update(o.t.Context(), func(tx store.Tx) error {
		fn(records.Write(tx, access.System(tenant)))
		return nil
	}))
}

// call runs a tool as "daren tool --yes" does.
func (o *office) call(tool string, args json.RawMessage, files ...records.Attachment) tools.Result {
	return o.Gate.Script(o.t.Context(), o.Runner, o.admin, records.Focus{Files: files}, gate.Call{Tool: tool, Args: args}, true)
}

// timings are how long each of many like things took.
type timings []time.Duration

func timed(fn func()) time.Duration {
	began := time.Now()
	fn()
	return time.Since(began)
}

func (ts timings) report(b *testing.B, prefix string) {
	sorted := slices.Sorted(slices.Values(ts))
	b.ReportMetric(0, "ns/op") // the set-up's time says nothing
	b.ReportMetric(milliseconds(sorted[len(sorted)/2]), prefix+"p50-ms")
	b.ReportMetric(milliseconds(sorted[(len(sorted)-1)*99/100]), prefix+"p99-ms")
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }
