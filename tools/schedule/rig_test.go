package schedule_test

import (
	"context"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"daren/internal/access"
	"daren/internal/campaign"
	fake "daren/internal/fake/youtube"
	"daren/internal/provider"
	"daren/internal/view"
	"daren/internal/youtube"
	"daren/store"
	"daren/store/queue"
	"daren/store/records"
	"daren/tools"
	"daren/tools/gate"
	"daren/tools/schedule"
	"daren/tools/tooltest"
)

const day = 24 * time.Hour

// start is when every agency's clock begins: a Monday.
var start = time.Date(2027, 3, 1, 10, 0, 0, 0, time.UTC)

// An agency keeps what its schedules post. Its brief names two competitors.
type agency struct {
	*tooltest.Agency
	t       *testing.T
	youtube *fake.Server
	panics  atomic.Int32 // how many more times the scheduler's clock will

	mu    sync.Mutex
	posts []post
}

type post struct {
	view.View
	tools.Announcement
	at time.Time
}

type options struct {
	channels []fake.Channel
	searches int // a day
	ask      tools.Ask
	handle   func(*queue.Runner)
}

func newAgency(t *testing.T, o options) *agency {
	t.Parallel()
	a := &agency{t: t, youtube: fake.Start(t, o.channels...)}
	now := func() time.Time { return a.Now() }
	client := youtube.New(youtube.Config{Endpoint: provider.Endpoint{APIKey: fake.Key, BaseURL: a.youtube.URL()}, DailySearches: o.searches}, now)
	faulty := func() time.Time {
		if a.panics.Add(-1) >= 0 {
			panic("a bug")
		}
		return now()
	}
	var scheduler *schedule.Scheduler
	tooltest.New(t, func(db store.DB) []tools.Area {
		scheduler = schedule.New(schedule.Config{
			DB: db, Now: faulty, YouTube: map[access.TenantID]*youtube.Client{tooltest.Tenant: client}, Ask: o.ask, Timeout: time.Minute,
		})
		return []tools.Area{scheduler.Area()}
	}, func(made *tooltest.Agency) {
		a.Agency = made
		scheduler.Handle(a.Runner)
		scheduler.TellAdmins(a.Runner)
		a.Runner.Handle(tools.AnnouncementKind(tooltest.Tenant), queue.Handler{Run: a.announce})
		if o.handle != nil {
			o.handle(a.Runner)
		}
	})
	a.Focus.Project = tooltest.Project
	a.setBrief(campaign.Brief{Competitors: []string{"Galaxy", "Pixel"}})
	return a
}

// announce stands where the bot does: it runs the read, and keeps its card unless it is quiet.
func (a *agency) announce(ctx context.Context, job *queue.Job) error {
	announced, err := queue.Decode[tools.Announcement](job.Work)
	if err != nil {
		return err
	}
	actor := gate.Actor{Member: a.Member(announced.As), Scope: access.Staff()}
	result := a.Gate.Step(ctx, actor, records.Focus{}, []gate.Call{{Tool: announced.Call.Tool, Args: announced.Call.Args}}).Results[0]
	if result.Status != tools.OK {
		a.t.Errorf("announce %s: %s", announced.Call.Tool, result.Reason)
		return queue.Hopeless(errors.New(result.Reason))
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if !result.Quiet {
		a.posts = append(a.posts, post{result.View, announced, a.Now()})
	}
	return nil
}

func (a *agency) setBrief(b campaign.Brief) {
	a.Write(func(w *records.Writer) {
		w.PutBrief(campaign.BriefVersion{Project: tooltest.Project, Version: 1, Brief: b})
	})
}

// jump moves the clock at once, as downtime does, and returns what is then posted.
func (a *agency) jump(d time.Duration) (posts []post) {
	a.t.Helper()
	a.Advance(d)
	if err := a.Runner.CatchUp(a.t.Context()); err != nil {
		a.t.Fatal(err)
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	posts, a.posts = a.posts, nil
	return posts
}

// pass moves the clock an hour at a time.
func (a *agency) pass(d time.Duration) (posts []post) {
	a.t.Helper()
	for range d / time.Hour {
		posts = append(posts, a.jump(time.Hour)...)
	}
	return posts
}

func times(posts []post) (at []string) {
	for _, p := range posts {
		at = append(at, p.at.Format("Jan 2 15:04"))
	}
	return at
}

func (a *agency) only(posts []post) post {
	a.t.Helper()
	if len(posts) != 1 {
		a.t.Fatalf("posts came at %v, want one", times(posts))
	}
	return posts[0]
}

func (a *agency) confirm(as access.MemberID, tool, args string) tools.Result {
	a.t.Helper()
	result := a.Confirm(as, tool, args)
	if !result.Applied || result.Status != tools.OK {
		a.t.Fatalf("%s: %s: %s", args, result.Status, result.Reason)
	}
	return result
}

func (a *agency) press(as access.MemberID, offer view.Offer) tools.Result {
	return a.Confirm(as, offer.Call.Tool, string(offer.Call.Args))
}

func refused(t *testing.T, result tools.Result, want string) {
	t.Helper()
	if !result.Status.Failed() || !strings.Contains(result.Reason, want) {
		t.Errorf("got %s %q, want a refusal with %q", result.Status, result.Reason, want)
	}
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}
