package feishu

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"daren/internal/chat"
	"daren/internal/fake"
	fakefeishu "daren/internal/fake/feishu"
)

// A rig is an adapter, a fake Feishu, and a group with Amy and Bo in it.
type rig struct {
	*fakefeishu.Server
	t             *testing.T
	adapter       *Adapter
	inbox         *inbox
	amy, bo, room string
	ahead         time.Duration // of the adapter's clock
	keys          int
}

func newRig(t *testing.T, opts fakefeishu.Options) *rig {
	opts.NoRateLimits = true
	r := &rig{Server: fakefeishu.New(t, opts), t: t, inbox: &inbox{}}
	r.adapter = New(Config{AppID: fakefeishu.AppID, AppSecret: fakefeishu.AppSecret, BaseURL: r.URL}, slog.New(slog.DiscardHandler))
	r.adapter.now = func() time.Time { return time.Now().Add(r.ahead) }
	r.adapter.api.now = r.adapter.now
	r.amy, r.bo = r.AddUser("Amy"), r.AddUser("Bo")
	r.room = r.AddGroup("team", r.amy, r.bo)
	return r
}

// listening returns a rig whose adapter listens until the test ends.
func listening(t *testing.T, opts fakefeishu.Options) *rig {
	r := newRig(t, opts)
	r.listen(r.adapter)
	return r
}

func (r *rig) listen(a *Adapter) {
	stopped := make(chan error, 1)
	go func() { stopped <- a.Listen(r.t.Context(), r.inbox) }()
	r.t.Cleanup(func() {
		if err := <-stopped; err != nil {
			r.t.Errorf("Listen: %v", err)
		}
	})
}

// eitherWay runs test under both readings of what Feishu leaves undocumented.
func eitherWay(t *testing.T, test func(*testing.T, *rig)) {
	for _, contrary := range []bool{false, true} {
		t.Run("contrary="+strconv.FormatBool(contrary), func(t *testing.T) {
			t.Parallel()
			test(t, listening(t, fakefeishu.Options{Contrary: contrary}))
		})
	}
}

// pass moves both clocks on.
func (r *rig) pass(d time.Duration) {
	r.ahead += d
	r.Advance(d)
}

func (r *rig) delivery(post chat.Post) chat.Delivery {
	r.keys++
	return chat.Delivery{To: chat.Address{Room: chat.RoomID(r.room)}, Post: post, Key: "key_" + strconv.Itoa(r.keys)}
}

// send posts to the group.
func (r *rig) send(post chat.Post) fake.Post {
	r.t.Helper()
	return r.deliver(r.delivery(post))
}

func (r *rig) deliver(d chat.Delivery) fake.Post {
	r.t.Helper()
	sent, err := r.adapter.Send(r.t.Context(), d)
	must(r.t, err)
	return r.Await(string(sent.Room), func(p fake.Post) bool { return p.ID == string(sent.ID) })
}

func (r *rig) say(text string) string {
	return r.Say(fake.Message{Room: r.room, User: r.amy, Text: text})
}

func (r *rig) fetch(id string) (chat.Message, error) {
	return r.adapter.Fetch(r.t.Context(), chat.RoomID(r.room), chat.MessageID(id))
}

func at(p fake.Post) chat.Sent { return chat.Sent{Room: chat.RoomID(p.Room), ID: chat.MessageID(p.ID)} }

func saying(s string) chat.Post { return chat.Post{Body: chat.Plain(s)} }

// An inbox records what it is given, after asking its hook.
type inbox struct {
	mu       sync.Mutex
	hook     func() error
	messages []chat.Message
	clicks   []chat.Click
	events   []chat.Event
}

func (in *inbox) Receive(_ context.Context, m chat.Message) error { return keep(in, &in.messages, m) }
func (in *inbox) Click(_ context.Context, c chat.Click) error     { return keep(in, &in.clicks, c) }
func (in *inbox) Notice(_ context.Context, e chat.Event) error    { return keep(in, &in.events, e) }

// next runs hook before the next thing is recorded. If it fails, that thing is not.
func (in *inbox) next(hook func() error) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.hook = hook
}

func keep[T any](in *inbox, list *[]T, v T) error {
	in.mu.Lock()
	defer in.mu.Unlock()
	if hook := in.hook; hook != nil {
		in.hook = nil
		if err := hook(); err != nil {
			return err
		}
	}
	*list = append(*list, v)
	return nil
}

// take empties one of the inbox's lists.
func take[T any](in *inbox, list *[]T) []T {
	in.mu.Lock()
	defer in.mu.Unlock()
	taken := slices.Clone(*list)
	*list = nil
	return taken
}

func (r *rig) heard() []chat.Message { return take(r.inbox, &r.inbox.messages) }
func (r *rig) clicked() []chat.Click { return take(r.inbox, &r.inbox.clicks) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// same compares all but the times and event ids that the fake makes up.
func same[T any](t *testing.T, got, want T) {
	t.Helper()
	diff := cmp.Diff(want, got, cmpopts.EquateEmpty(),
		cmpopts.IgnoreFields(chat.Message{}, "Sent"), cmpopts.IgnoreFields(chat.Click{}, "ID"), cmpopts.IgnoreFields(chat.Event{}, "ID"))
	if diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

// failure classifies err as the bot does.
func failure(err error) chat.Failure {
	if e, ok := errors.AsType[*chat.PlatformError](err); ok {
		return e.Failure
	}
	if err != nil {
		return chat.Transient
	}
	return ""
}

func fault(status, code int, msg string) fakefeishu.Fault {
	return fakefeishu.Fault{Refusal: fakefeishu.Refusal{Status: status, Code: code, Msg: msg}}
}

func (*inbox) Shared() bool { return false }
