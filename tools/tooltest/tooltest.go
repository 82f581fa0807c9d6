// Package tooltest runs tools as users do, through the gate, on a real store.
package tooltest

import (
	"context"
	"encoding/json"
	"log/slog"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/text"
	"daren/store"
	"daren/store/bolt"
	"daren/store/queue"
	"daren/store/records"
	"daren/tools"
	"daren/tools/gate"
)

// What every [Agency] starts with. Project belongs to Customer, is owned by the
// member "manager", and has no brief. The others are admin, manager2 and viewer.
const (
	Tenant   access.TenantID    = "agency"
	Customer access.CustomerID  = "huawei"
	Project  campaign.ProjectID = "mate90"
)

// An Agency is one tenant in a temporary store. Its members speak English.
type Agency struct {
	DB     store.DB
	Gate   *gate.Gate
	Runner *queue.Runner
	// Focus is given to each call, and follows its result as it would in a chat.
	Focus records.Focus

	t   testing.TB
	mu  sync.Mutex
	now time.Time
}

// New returns an agency with the areas that build returns, and its queue
// running. Each of handle may register the queue's handlers before it starts.
func New(t testing.TB, build func(store.DB) []tools.Area, handle ...func(*Agency)) *Agency {
	t.Helper()
	db, err := bolt.Open(t.Context(), filepath.Join(t.TempDir(), "daren.db"))
	if err != nil {
		t.Fatal(err)
	}
	a := &Agency{DB: db, t: t, now: time.Date(2027, 3, 1, 10, 0, 0, 0, time.UTC)}
	log := slog.New(slog.NewTextHandler(t.Output(), nil))
	a.Gate = gate.New(db, log, a.Now, gate.Timeouts{Read: time.Minute, Outside: time.Minute}, build(db)...)
	a.Runner = queue.NewRunner(db, log, a.Now)
	a.Gate.Handle(a.Runner)
	for _, register := range handle {
		register(a)
	}

	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { a.Runner.Run(ctx) })
	t.Cleanup(func() {
		stop()
		running.Wait()
		if err := db.Close(); err != nil {
			t.Error(err)
		}
	})

	a.Write(func(w *records.Writer) {
		w.PutTenant(access.Tenant{ID: Tenant, Lang: text.EN, TimeZone: "UTC", Policy: access.Policy{
			DailyCredits: 500, OwnerAboveCredits: 100, OwnerAboveCreators: 50,
		}})
		for id, role := range map[access.MemberID]access.Role{
			"admin": access.Admin, "manager": access.Manager, "manager2": access.Manager, "viewer": access.Viewer,
		} {
			w.PutMember(access.Member{ID: id, Name: string(id), Role: role, Lang: text.EN, TimeZone: "UTC"})
		}
		w.PutCustomer(campaign.Customer{ID: Customer, Name: "华为"})
		w.PutProject(campaign.Project{ID: Project, Customer: Customer, Name: "Mate 90 新品推广", Owner: "manager"})
	})
	return a
}

// Now is the agency's clock, which moves only by [Agency.Advance].
func (a *Agency) Now() time.Time {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.now
}

// Advance moves the clock on.
func (a *Agency) Advance(d time.Duration) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.now = a.now.Add(d)
}

// Write sets up data directly.
func (a *Agency) Write(fn func(*records.Writer)) {
	a.t.Helper()
	if err := a.DB.Update(a.t.Context(), func(tx store.Tx) error {
		fn(records.Write(tx, access.System(Tenant)))
		return nil
	}); err != nil {
		a.t.Fatal(err)
	}
}

// Read looks at the store directly.
func (a *Agency) Read(fn func(*records.Reader)) {
	a.t.Helper()
	if err := a.DB.View(a.t.Context(), func(snapshot store.Reader) error {
		fn(records.Read(snapshot, access.System(Tenant)))
		return nil
	}); err != nil {
		a.t.Fatal(err)
	}
}

// Member returns a member.
func (a *Agency) Member(id access.MemberID) (m access.Member) {
	a.Read(func(r *records.Reader) { m, _ = r.Member(id) })
	return m
}

// Attach sends a file, as a chat message would.
func (a *Agency) Attach(name string, data []byte) {
	var file records.Attachment
	a.Write(func(w *records.Writer) { file = w.PutAttachment(name, data) })
	a.Focus.Files = append(a.Focus.Files, file)
}

// Call runs a read, or previews an effect.
func (a *Agency) Call(as access.MemberID, tool, args string) tools.Result {
	return a.script(as, tool, args, false)
}

// Confirm runs a tool and confirms it. The result's view is the receipt.
func (a *Agency) Confirm(as access.MemberID, tool, args string) tools.Result {
	return a.script(as, tool, args, true)
}

func (a *Agency) script(as access.MemberID, tool, args string, confirmed bool) tools.Result {
	result := a.Gate.Script(a.t.Context(), a.Runner, a.Member(as), a.Focus, gate.Call{Tool: tool, Args: json.RawMessage(args)}, confirmed)
	if result.Status != tools.NeedsConfirmation {
		a.Focus.Follow(result.View)
	}
	return result
}

// Data decodes a result's data, and fails the test unless its status is the one wanted.
func Data[T any](t testing.TB, result tools.Result, want tools.Status) (data T) {
	t.Helper()
	if result.Status != want {
		t.Fatalf("status is %s (%s), want %s", result.Status, result.Reason, want)
	}
	if err := json.Unmarshal(result.Data, &data); err != nil {
		t.Fatalf("decode %s: %v", result.Data, err)
	}
	return data
}
