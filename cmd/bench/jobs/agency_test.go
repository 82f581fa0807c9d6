package jobs

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"regexp"
	"sync"
	"testing"
	"time"

	"daren/agent/model"
	"daren/bot"
	"daren/cmd/internal/app"
	"daren/cmd/internal/config"
	"daren/cmd/internal/sample"
	"daren/internal/access"
	"daren/internal/campaign"
	fakemail "daren/internal/fake/mail"
	"daren/internal/mail"
	"daren/store"
	"daren/store/bolt"
	"daren/store/records"
	"daren/tools"
	"daren/tools/gate"
)

const (
	tenant access.TenantID    = "main"
	mate90 campaign.ProjectID = "sample-mate90"
)

// everything puts every tool on offer. No job uses a provider or the mailbox.
const everything = `
agency: {language: zh}
members: [{id: admin, role: admin}, {id: manager, role: manager}]
providers:
  sample: true
  noxinfluencer: {api_key: unused, base_url: %[1]q}
  youtube: {api_key: unused, base_url: %[1]q}
`

// slowestModel is patience enough for a real model on a CPU, so that no job fails for being slow.
const slowestModel = time.Hour

// now stands still, so that every run counts the same.
func now() time.Time { return time.Date(2026, time.October, 13, 2, 0, 0, 0, time.UTC) }

// An agency is the running app on a fresh store of sample data.
type agency struct {
	*app.App
	tb   testing.TB
	user access.Member
}

func newAgency(tb testing.TB, user access.MemberID, m *model.Config) *agency {
	providers := httptest.NewServer(http.NotFoundHandler())
	tb.Cleanup(providers.Close)
	c, err := config.Parse(fmt.Appendf(nil, everything, providers.URL), func(string) string { return "" })
	must(tb, err)
	box := fakemail.Start(tb, mail.Plaintext, now)
	c.Mail = &config.Mail{From: fakemail.Address, Name: "Agency", PostalAddress: "1 Example Road", SMTP: box.SMTP, IMAP: box.IMAP}
	c.Model, c.Limits.Input.TurnsPerMinute, c.Limits.Turn.Time = m, 1000, slowestModel

	db, err := bolt.Open(tb.Context(), filepath.Join(tb.TempDir(), "daren.db"))
	must(tb, err)
	must(tb, sample.Load(tb.Context(), db, tenant, now()))
	a := &agency{tb: tb}
	a.App, err = app.New(tb.Context(), app.Options{
		Config: c, DB: db, Reach: app.TerminalAndBrowser, Now: now, Timing: bot.Timing{Patience: time.Hour, Unpaced: true},
		Log: slog.New(slog.NewTextHandler(tb.Output(), &slog.HandlerOptions{Level: slog.LevelWarn})),
	})
	must(tb, err)
	a.read(func(r *records.Reader) { a.user, _ = r.Member(user) })

	ctx, stop := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() {
		if err := a.Run(ctx); err != nil {
			tb.Errorf("the app stopped: %v", err)
		}
	})
	tb.Cleanup(func() {
		stop()
		running.Wait()
		must(tb, db.Close())
	})
	return a
}

func (a *agency) read(fn func(*records.Reader)) {
	must(a.tb, a.DB.View(a.tb.Context(), func(snapshot store.Reader) error {
		fn(records.Read(snapshot, access.System(tenant)))
		return nil
	}))
}

var randomID = regexp.MustCompile(`"id":"[0-9a-f]{16}"`)

// state returns the project's brief, candidates, quotes, rounds and outreach, to compare with another agency's.
func (a *agency) state() (state string) {
	for _, name := range []string{"get_project_status", "list_candidates", "get_outreach"} {
		result := a.Gate.Script(a.tb.Context(), a.Runner, a.user, records.Focus{Project: mate90}, gate.Call{Tool: name, Args: []byte("{}")}, false)
		if result.Status != tools.OK {
			a.tb.Fatalf("%s: %s", name, result.Reason)
		}
		state += string(result.Data) + "\n"
	}
	return randomID.ReplaceAllString(state, "")
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
