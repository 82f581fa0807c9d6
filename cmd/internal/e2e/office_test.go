package e2e

import (
	"context"
	"crypto/sha256"
	"fmt"
	"log/slog"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"daren/bot"
	"daren/cmd/internal/app"
	"daren/cmd/internal/config"
	"daren/cmd/internal/e2e/words"
	"daren/cmd/internal/sample"
	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/fake"
	fakefeishu "daren/internal/fake/feishu"
	fakemodel "daren/internal/fake/model"
	fakeslack "daren/internal/fake/slack"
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

// A venue is where a test's conversation is held.
type venue struct {
	surface access.Surface
	group   bool
}

var (
	feishuGroup  = venue{access.Feishu, true}
	feishuDM     = venue{access.Feishu, false}
	slackDM      = venue{access.Slack, false}
	slackChannel = venue{access.Slack, true}
	terminalDM   = venue{access.Terminal, false}

	everywhere = []venue{feishuGroup, slackDM, terminalDM}
	platforms  = []venue{feishuGroup, slackDM}
	groups     = []venue{feishuGroup, slackChannel}
	dms        = []venue{feishuDM, slackDM}
)

func (v venue) String() string {
	if v.group {
		return string(v.surface) + " group"
	}
	return string(v.surface) + " DM"
}

// A workspace is the sample agency's people on a fake platform, and a fake model.
type workspace struct {
	fake.Platform
	t      *testing.T
	venue  venue
	model  *fakemodel.Server
	feishu *fakefeishu.Server // or nil
	slack  *fakeslack.Server  // or nil
	users  map[string]string  // platform ids, by member id
	room   string             // where the manager talks
	yaml   string
}

var staff = []string{"admin", "manager", "manager2", "viewer"}

func newWorkspace(t *testing.T, v venue) *workspace {
	w := &workspace{t: t, venue: v, model: fakemodel.Start(t), users: map[string]string{}}
	w.yaml = fmt.Sprintf("agency: {language: zh}\nproviders: {sample: true}\nmodel: {base_url: %q, api_key: %s, name: %s, retries: 0}\n",
		w.model.URL(), fakemodel.Key, fakemodel.Name)
	switch v.surface {
	case access.Feishu:
		w.feishu = fakefeishu.New(t, fakefeishu.Options{NoRateLimits: true})
		w.Platform = w.feishu
		w.yaml += fmt.Sprintf("feishu: {app_id: %s, app_secret: %s, base_url: %q}\n", fakefeishu.AppID, fakefeishu.AppSecret, w.feishu.URL)
	case access.Slack:
		w.slack = fakeslack.New(t)
		w.slack.RateLimits(false)
		w.Platform = w.slack
		w.yaml += fmt.Sprintf("slack: {bot_token: %s, app_token: %s, base_url: %q}\n", fakeslack.BotToken, fakeslack.AppToken, w.slack.URL)
	default:
		w.Platform = &terminal{t: t}
	}

	w.yaml += "members:\n"
	var ids []string
	for _, name := range staff {
		w.users[name] = w.AddUser(name)
		ids = append(ids, w.users[name])
		identity := ""
		if v.surface != access.Terminal {
			identity = fmt.Sprintf(", %s: %s", v.surface, w.users[name])
		}
		w.yaml += fmt.Sprintf("  - {id: %s, role: %s%s}\n", name, strings.TrimSuffix(name, "2"), identity)
	}
	w.users["stranger"] = w.AddUser("stranger")
	if w.room = w.DM(w.users["manager"]); v.group {
		w.room = w.AddGroup("team", append(ids, w.users["stranger"])...)
	}
	return w
}

func (w *workspace) message(user, text string) fake.Message {
	if w.venue.group {
		return fake.Message{Room: w.room, User: w.users[user], Text: text, Mention: true}
	}
	return fake.Message{Room: w.DM(w.users[user]), User: w.users[user], Text: text}
}

// await returns the newest post of the room that has some words, waiting for it.
func (w *workspace) await(words string) fake.Post {
	w.t.Helper()
	return w.Await(w.room, func(p fake.Post) bool { return strings.Contains(p.Text, words) })
}

// button returns the id of the post's button whose label has some words.
func (w *workspace) button(on fake.Post, label string) string {
	w.t.Helper()
	i := slices.IndexFunc(on.Buttons, func(b fake.Button) bool { return strings.Contains(b.Label, label) })
	if i < 0 {
		w.t.Fatalf("no button %q among %v on:\n%s", label, on.Buttons, on.Text)
	}
	return on.Buttons[i].ID
}

// press clicks a button with the rows of the given numbers ticked, and does not wait for the result.
func (w *workspace) press(user string, on fake.Post, label string, numbers ...int) {
	w.t.Helper()
	var ticked []string
	for _, n := range numbers {
		i := slices.IndexFunc(on.Rows, func(r fake.Row) bool { return strings.HasPrefix(r.Text, strconv.Itoa(n)+" ") })
		if i < 0 {
			w.t.Fatalf("no row %d among %v", n, on.Rows)
		}
		ticked = append(ticked, on.Rows[i].ID)
	}
	w.Click(w.users[user], on, w.button(on, label), ticked...)
}

// An office is a workspace with the app running in this process, on a clock that can be moved on.
type office struct {
	*workspace
	app     *app.App
	db      store.DB
	elapsed atomic.Int64
	diary   *diary // if the test keeps one
}

// A tweak changes an office before its app starts.
type tweak func(*office, *app.Options)

// in runs a test in each of some venues.
func in(t *testing.T, venues []venue, test func(*testing.T, *office), tweaks ...tweak) {
	t.Helper()
	for _, v := range venues {
		t.Run(v.String(), func(t *testing.T) {
			t.Parallel()
			test(t, newOffice(t, v, tweaks...))
		})
	}
}

func newOffice(t *testing.T, v venue, tweaks ...tweak) *office {
	t.Helper()
	o := &office{workspace: newWorkspace(t, v)}
	c, err := config.Parse([]byte(o.yaml), func(string) string { return "" })
	must(t, err)
	c.Limits.Input.TurnsPerMinute = 10_000
	db, err := bolt.Open(t.Context(), filepath.Join(t.TempDir(), "daren.db"))
	must(t, err)
	o.db = db
	must(t, sample.Load(t.Context(), db, tenant, o.now()))

	options := app.Options{
		Config: c, DB: db, Reach: app.Everywhere, Now: o.now,
		Timing: bot.Timing{Patience: time.Hour, Unpaced: true}, Log: slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn})),
	}
	for _, change := range tweaks {
		change(o, &options)
	}
	o.app, err = app.New(t.Context(), options)
	must(t, err)

	// Every input gets a cause, so that settle can wait for all that follows from it.
	ctx, stop := context.WithCancel(bot.WithCause(context.Background(), "test"))
	var running sync.WaitGroup
	running.Go(func() {
		if err := o.app.Run(ctx); err != nil {
			t.Errorf("the app stopped: %v", err)
		}
	})
	t.Cleanup(func() {
		stop()
		running.Wait()
		must(t, db.Close())
	})
	if term, ok := o.Platform.(*terminal); ok {
		term.connect(ctx, o.app, tenant)
	}
	return o
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (o *office) now() time.Time          { return time.Now().Add(time.Duration(o.elapsed.Load())) }
func (o *office) advance(d time.Duration) { o.elapsed.Add(int64(d)) }

// settle waits until Daren has done all that it was given.
func (o *office) settle() {
	o.t.Helper()
	ctx, cancel := context.WithTimeout(o.t.Context(), time.Minute)
	defer cancel()
	must(o.t, o.app.Runner.Settle(ctx, ""))
	o.diary.notePosts()
}

// say sends a message, which the model answers with the given steps, and returns Daren's last post.
func (o *office) say(user, text string, steps ...fakemodel.Step) fake.Post {
	o.t.Helper()
	return o.send(o.message(user, text), steps...)
}

func (o *office) send(m fake.Message, steps ...fakemodel.Step) fake.Post {
	o.t.Helper()
	o.diary.note("» " + m.Text)
	o.model.Queue(steps...)
	o.Say(m)
	o.settle()
	if left := o.model.Pending(); left > 0 {
		o.t.Fatalf("after %q, %d of the model's steps were not asked for; Daren said:\n%s", m.Text, left, o.last(m.Room).Text)
	}
	return o.last(m.Room)
}

// click presses a button, and returns its post as it then looks.
func (o *office) click(user string, on fake.Post, label string, numbers ...int) fake.Post {
	o.t.Helper()
	o.diary.note("» " + user + " clicks " + label)
	o.press(user, on, label, numbers...)
	o.settle()
	return o.current(on)
}

// open presses a button that leads to a new post, and returns that.
func (o *office) open(user string, on fake.Post, label string, numbers ...int) fake.Post {
	o.t.Helper()
	o.click(user, on, label, numbers...)
	return o.last(on.Room)
}

func (o *office) current(p fake.Post) fake.Post {
	posts := o.Posts(p.Room)
	return posts[slices.IndexFunc(posts, func(other fake.Post) bool { return other.ID == p.ID })]
}

func (o *office) last(room string) fake.Post {
	if posts := o.Posts(room); len(posts) > 0 {
		return posts[len(posts)-1]
	}
	return fake.Post{}
}

func (o *office) lastRequest() fakemodel.Request {
	requests := o.model.Requests()
	return requests[len(requests)-1]
}

func (o *office) wantModelCalls(want int) {
	o.t.Helper()
	if got := len(o.model.Requests()); got != want {
		o.t.Fatalf("the model was called %d times, want %d", got, want)
	}
}

func (o *office) read(fn func(*records.Reader)) {
	o.t.Helper()
	must(o.t, o.db.View(o.t.Context(), func(snapshot store.Reader) error {
		fn(records.Read(snapshot, access.System(tenant)))
		return nil
	}))
}

func (o *office) brief() (brief campaign.BriefVersion) {
	o.read(func(r *records.Reader) { brief = r.Brief(mate90) })
	return brief
}

func (o *office) candidates() (all []campaign.Candidate) {
	o.read(func(r *records.Reader) { all = r.Candidates(mate90) })
	return all
}

// applied counts the confirmations in the audit log.
func (o *office) applied() (n int) {
	o.read(func(r *records.Reader) {
		seen := map[access.ProposalID]bool{}
		for _, entry := range r.AuditLog() {
			if entry.State == records.Applied {
				seen[entry.Proposal] = true
			}
		}
		n = len(seen)
	})
	return n
}

// tool runs a tool as a script would, confirmed.
func (o *office) tool(as access.MemberID, name, args string) tools.Result {
	o.t.Helper()
	var member access.Member
	o.read(func(r *records.Reader) { member, _ = r.Member(as) })
	result := o.app.Gate.Script(o.t.Context(), o.app.Runner, member, records.Focus{}, gate.Call{Tool: name, Args: []byte(args)}, true)
	if result.Status != tools.OK {
		o.t.Fatalf("%s %s: %s: %s", name, args, result.Status, result.Reason)
	}
	return result
}

// harnessTables change without a card. Any other table, present or future, holds business data.
var harnessTables = strings.Fields(`queue post post-sent proposal proposal-open audit task prefix
	conversation transcript summary note stop-asked focus last-project talk attachment`)

// unchanged returns a function that fails the test if any business data has changed since.
func (o *office) unchanged() func() {
	snapshot := func() map[string][sha256.Size]byte {
		sums := map[string][sha256.Size]byte{}
		must(o.t, o.db.View(o.t.Context(), func(r store.Reader) error {
			for key, value := range r.Scan(store.Under("")) {
				if !slices.Contains(harnessTables, key.Parts()[0]) && !key.Within(store.K("bookkeeping", "main", "age")) { // retention dates transcripts
					sums[key.String()] = sha256.Sum256(value)
				}
			}
			return nil
		}))
		return sums
	}
	before := snapshot()
	return func() {
		o.t.Helper()
		after := snapshot()
		for key, sum := range after {
			if before[key] != sum {
				o.t.Fatalf("%s was written", key)
			}
		}
		if len(after) != len(before) {
			o.t.Fatal("business data was deleted")
		}
	}
}

var (
	has, lacks = words.Has, words.Lacks

	reply = fakemodel.Say
	call  = fakemodel.Call
)

type step = fakemodel.Step

// addGermany is the model's answer to "加德国".
func addGermany() fakemodel.Step {
	return call("save_current_requirements", `{"project":"Mate 90","countries":["GB","DE"]}`)
}
