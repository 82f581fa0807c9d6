package app_test

import (
	"context"
	"encoding/json"
	"log/slog"
	"path/filepath"
	"testing"
	"time"

	"daren/cmd/internal/app"
	"daren/cmd/internal/config"
	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/creator"
	fake "daren/internal/fake/mail"
	"daren/internal/health"
	"daren/internal/mail"
	"daren/store"
	"daren/store/bolt"
	"daren/store/records"
	"daren/tools/gate"
)

func TestMailApprovedByACommandLeavesOnceDarenStaysUp(t *testing.T) {
	t.Parallel()
	now := func() time.Time { return time.Date(2027, 3, 1, 2, 0, 0, 0, time.UTC) } // a Monday morning in Shanghai
	server, c := fake.Start(t, mail.Plaintext, now), config.Default()
	c.Members = []config.Member{{ID: "admin", Role: access.Admin}}
	c.Mail = &config.Mail{From: fake.Address, Name: "Example Agency", PostalAddress: "1 Example Road", SMTP: server.SMTP, IMAP: server.IMAP}
	db, err := bolt.Open(t.Context(), filepath.Join(t.TempDir(), "daren.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	run := func(reach app.Reach, fn func(context.Context, *app.App) error) {
		a, err := app.New(t.Context(), app.Options{Config: c, DB: db, Reach: reach, Log: slog.New(slog.DiscardHandler), Now: now})
		if err == nil {
			err = a.While(t.Context(), func(ctx context.Context) error { return fn(ctx, a) })
		}
		if err != nil {
			t.Fatal(err)
		}
	}

	run(app.NoChat, func(ctx context.Context, a *app.App) error {
		if err := db.Update(ctx, func(tx store.Tx) error {
			w := records.Write(tx, access.System(c.Agency.ID))
			w.PutProject(campaign.Project{ID: "mate90", Owner: "admin"})
			w.AddCreators([]creator.Creator{{ID: "cr_otter", Name: "Otter", Contacts: []creator.Contact{{Kind: creator.Email, Value: "otter@creator.example"}}}})
			w.PutCandidate(campaign.Candidate{Project: "mate90", Creator: "cr_otter", Selection: campaign.Approved})
			return nil
		}); err != nil {
			return err
		}
		admin := access.Member{Tenant: c.Agency.ID, ID: "admin", Role: access.Admin}
		start := gate.Call{Tool: "start_outreach", Args: json.RawMessage(`{"project":"mate90","subject":"Mate 90","text":"Hi {name}"}`)}
		if result := a.Gate.Script(ctx, a.Runner, admin, records.Focus{}, start, true); !result.Applied {
			t.Error(result.Reason)
		}
		if findings := a.CheckMail(ctx); len(findings) != 2 || findings[0].Level != health.OK || findings[1].Level != health.OK {
			t.Errorf("the check found %+v", findings)
		}
		return a.Runner.CatchUp(ctx)
	})
	if len(server.Sent()) > 0 {
		t.Error("a command that ends at once sent mail")
	}
	called := make(chan fake.Stage, 3)
	server.Refuse(func(at fake.Stage, _ string) error {
		called <- at
		return nil
	})
	run(app.TerminalOnly, func(context.Context, *app.App) error {
		<-called // a mail that has begun is finished, even as the app stops
		return nil
	})
	if sent := server.Sent(); len(sent) != 1 || sent[0].To != "otter@creator.example" {
		t.Errorf("sent %+v", sent)
	}
}
