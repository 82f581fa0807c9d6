package outreach

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/creator"
	fake "daren/internal/fake/mail"
	"daren/internal/mail"
	"daren/internal/outreach"
	"daren/internal/view"
	"daren/store"
	"daren/store/queue"
	"daren/store/records"
	"daren/tools"
	"daren/tools/gate"
	"daren/tools/tooltest"
)

const (
	aDay     = 24 * time.Hour
	sequence = `"subject":"Mate 90 × {name}","text":"Hi {name}, shall we talk?","follow_ups":["Any thoughts, {name}?","Last note."]`
)

func testMailbox(server *fake.Server, dailyCap int) Mailbox {
	return Mailbox{Account: server.Account(), Name: "Example Agency", PostalAddress: "1 Example Road, London", DailyCap: dailyCap, Batch: 10, Every: time.Minute}
}

// A notice is an announcement as the bot would have posted it.
type notice struct {
	tools.Announcement
	view.View
}

// A noticeboard stands in for the bot: it runs each announcement's read through the gate.
type noticeboard struct {
	mu      sync.Mutex
	notices []notice
}

func (b *noticeboard) handle(runner *queue.Runner, g *gate.Gate) {
	runner.Handle(tools.AnnouncementKind(tooltest.Tenant), queue.Handler{Tries: 1, Run: func(ctx context.Context, job *queue.Job) error {
		a, err := queue.Decode[tools.Announcement](job.Work)
		member := access.Member{Tenant: tooltest.Tenant, ID: a.As, Role: access.Manager, TimeZone: "UTC"}
		result := g.Step(ctx, gate.Actor{Member: member, Scope: access.Staff()}, records.Focus{}, []gate.Call{{Tool: a.Call.Tool, Args: a.Call.Args}}).Results[0]
		if err != nil || result.Status != tools.OK {
			return fmt.Errorf("%s: %s: %w", a.Call.Tool, result.Reason, err)
		}
		if !result.Quiet {
			b.mu.Lock()
			defer b.mu.Unlock()
			b.notices = append(b.notices, notice{a, result.View})
		}
		return nil
	}})
}

// take returns what has been posted since it was last called.
func (b *noticeboard) take() (notices []notice) {
	b.mu.Lock()
	defer b.mu.Unlock()
	notices, b.notices = b.notices, nil
	return notices
}

// A rig is an agency with a mailbox. Its clock starts on a Monday, at 10:00 in London.
type rig struct {
	*tooltest.Agency
	noticeboard
	t      *testing.T
	server *fake.Server
}

// newRig approves a British candidate for each name, at name@creator.example.
func newRig(t *testing.T, ask tools.Ask, names ...string) *rig {
	t.Parallel()
	r, boxes := &rig{t: t}, Mailboxes{}
	r.server = fake.Start(t, mail.Plaintext, func() time.Time { return r.Now() })
	boxes[tooltest.Tenant] = testMailbox(r.server, 40)
	var postman *Postman
	r.Agency = tooltest.New(t, func(store.DB) []tools.Area { return []tools.Area{Area(boxes)} }, func(a *tooltest.Agency) {
		postman = &Postman{tooltest.Tenant, boxes[tooltest.Tenant], a.DB, ask, slog.New(slog.DiscardHandler), a.Now}
		postman.Handle(a.Runner)
		r.handle(a.Runner, a.Gate)
	})
	r.Focus.Project = tooltest.Project
	r.Write(func(w *records.Writer) {
		for _, name := range names {
			enlist(w, tooltest.Project, person(name, "GB"))
		}
	})
	if err := postman.Start(t.Context()); err != nil {
		t.Fatal(err)
	}
	r.pass(0)
	return r
}

func addressOf(name string) string { return strings.ToLower(name) + "@creator.example" }

func person(name, country string) creator.Creator {
	return creator.Creator{
		ID: creator.ID("cr_" + name), Platform: creator.YouTube, Name: name, Handle: name, Country: country,
		Contacts: []creator.Contact{{Kind: creator.Email, Value: addressOf(name)}},
	}
}

func enlist(w *records.Writer, project campaign.ProjectID, creators ...creator.Creator) {
	taken := len(w.Candidates(project))
	for i, c := range w.AddCreators(creators) {
		w.PutCandidate(campaign.Candidate{Project: project, Creator: c.ID, Name: c.Name, Number: taken + i + 1, Selection: campaign.Approved})
	}
}

// setContacts replaces a creator's contacts in the library.
func (r *rig) setContacts(name string, contacts ...creator.Contact) {
	c := person(name, "GB")
	c.Contacts = contacts
	r.Write(func(w *records.Writer) { w.AddCreators([]creator.Creator{c}) })
}

// secondProject adds one, owned by manager2, with the named candidates.
func (r *rig) secondProject(names ...string) {
	r.Write(func(w *records.Writer) {
		w.PutProject(campaign.Project{ID: "watch", Customer: tooltest.Customer, Name: "Watch", Owner: "manager2"})
		for i, name := range names {
			w.PutCandidate(campaign.Candidate{Project: "watch", Creator: person(name, "").ID, Name: name, Number: i + 1, Selection: campaign.Approved})
		}
	})
}

// pass moves the clock on, a day at most at a time, and lets all that is due happen.
func (r *rig) pass(d time.Duration) {
	r.t.Helper()
	for ok := true; ok; ok = d > 0 {
		r.Advance(min(d, aDay))
		d -= aDay
		if err := r.Runner.CatchUp(r.t.Context()); err != nil {
			r.t.Fatal(err)
		}
	}
	if err := r.DB.View(r.t.Context(), func(snapshot store.Reader) error {
		for _, failed := range queue.Failures(snapshot) {
			r.t.Fatalf("%s was given up: %s", failed.Work.Kind, failed.Reason)
		}
		return nil
	}); err != nil {
		r.t.Fatal(err)
	}
}

// do confirms a call as the manager, and fails the test unless it is applied.
func (r *rig) do(tool, args string) {
	r.t.Helper()
	result := r.Confirm("manager", tool, args)
	if !result.Applied || result.Status != tools.OK {
		r.t.Fatalf("%s %s: %s: %s", tool, args, result.Status, result.Reason)
	}
	r.Focus = records.Focus{Project: tooltest.Project}
}

// press confirms the call behind a button.
func (r *rig) press(card view.View, label string) {
	r.t.Helper()
	i := slices.IndexFunc(card.Offers, func(o view.Offer) bool { return strings.HasPrefix(o.Label, label) })
	if i < 0 {
		r.t.Fatalf("no button %q on:\n%s", label, card)
	}
	r.do(card.Offers[i].Call.Tool, string(card.Offers[i].Call.Args))
}

// start approves the usual sequence for everyone, and lets the first round go.
func (r *rig) start() {
	r.t.Helper()
	r.do(startTool, "{"+sequence+"}")
	r.pass(time.Minute)
}

// deliver puts mails in the inbox, and lets a round read them.
func (r *rig) deliver(mails ...string) {
	r.t.Helper()
	for _, raw := range mails {
		r.server.Deliver(raw)
	}
	r.pass(time.Minute)
}

func (r *rig) sentTo(name string) []fake.Sent {
	return slices.DeleteFunc(r.server.Sent(), func(m fake.Sent) bool { return m.To != addressOf(name) })
}

// want checks a creator's status in the first project, and how many mails their address has had.
func (r *rig) want(name string, status outreach.Status, mails int) {
	r.t.Helper()
	data := tooltest.Data[boardData](r.t, r.Call("viewer", getTool, fmt.Sprintf(`{"project":%q,"creators":[%q]}`, tooltest.Project, name)), tools.OK)
	if got := len(r.sentTo(name)); data.Rows[0].Outreach != status || got != mails {
		r.t.Errorf("%s is %s after %d mails, want %s after %d", name, data.Rows[0].Outreach, got, status, mails)
	}
}

// only returns the one card that has been posted since the last look.
func (r *rig) only(texts ...string) notice {
	r.t.Helper()
	notices := r.take()
	if len(notices) != 1 {
		r.t.Fatalf("%d cards were posted, want 1: %v", len(notices), notices)
	}
	wantShown(r.t, notices[0].View, texts...)
	return notices[0]
}

func wantShown(t *testing.T, card view.View, texts ...string) {
	t.Helper()
	for _, s := range texts {
		if !strings.Contains(card.String(), s) {
			t.Errorf("%q is not on the card:\n%s", s, card)
		}
	}
}

func (r *rig) wantRefused(tool, args, reason string) {
	r.t.Helper()
	if result := r.Confirm("manager", tool, args); result.Status != tools.Failed || !strings.Contains(result.Reason, reason) {
		r.t.Errorf("%s %s: %s (%s), want a refusal with %q", tool, args, result.Status, result.Reason, reason)
	}
}
