package slack_test

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"daren/bot/slack"
	"daren/internal/chat"
	"daren/internal/fake"
	fakeslack "daren/internal/fake/slack"
)

// An inbox keeps all that it is given, repeats too.
type inbox struct {
	before func(chat.Message) error // set before Listen starts

	mu       sync.Mutex
	messages []chat.Message
	clicks   []chat.Click
	events   []chat.Event
}

func (in *inbox) Receive(_ context.Context, m chat.Message) error {
	if in.before != nil {
		if err := in.before(m); err != nil {
			return err
		}
	}
	return keep(in, &in.messages, m)
}

func (in *inbox) Click(_ context.Context, c chat.Click) error  { return keep(in, &in.clicks, c) }
func (in *inbox) Notice(_ context.Context, e chat.Event) error { return keep(in, &in.events, e) }

func keep[T any](in *inbox, list *[]T, item T) error {
	in.mu.Lock()
	defer in.mu.Unlock()
	*list = append(*list, item)
	return nil
}

// take empties one of the inbox's lists.
func take[T any](in *inbox, list *[]T) []T {
	in.mu.Lock()
	defer in.mu.Unlock()
	taken := *list
	*list = nil
	return taken
}

// A rig is an adapter in a workspace that installed its manifest, with one person and one channel.
type rig struct {
	*fakeslack.Server
	t          *testing.T
	cfg        slack.Config
	adapter    *slack.Adapter
	in         *inbox
	user, room string
}

func newRig(t *testing.T) *rig {
	r := &rig{Server: fakeslack.New(t), t: t, in: &inbox{}}
	r.Freeze()
	r.Install(slack.Manifest("Daren"))
	r.cfg = slack.Config{BotToken: fakeslack.BotToken, AppToken: fakeslack.AppToken, BaseURL: r.URL}
	r.restart()
	r.user = r.AddUser("manager")
	r.room = r.AddGroup("team", r.user)
	return r
}

// restart replaces the adapter with one that remembers nothing.
func (r *rig) restart() {
	r.adapter = slack.New(r.cfg, slog.New(slog.NewTextHandler(r.t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn})))
}

func listening(t *testing.T) *rig {
	r := newRig(t)
	r.listen()
	return r
}

func (r *rig) listen() {
	r.start()
	r.AwaitSockets(1)
}

// start has the adapter listen until the test ends, and does not wait for it to connect.
func (r *rig) start() {
	var running sync.WaitGroup
	adapter := r.adapter
	running.Go(func() {
		if err := adapter.Listen(r.t.Context(), r.in); err != nil {
			r.t.Errorf("Listen: %v", err)
		}
	})
	r.t.Cleanup(running.Wait)
}

func (r *rig) message(text string) fake.Message {
	return fake.Message{Room: r.room, User: r.user, Text: text}
}

func (r *rig) messages() []chat.Message { return take(r.in, &r.in.messages) }
func (r *rig) clicks() []chat.Click     { return take(r.in, &r.in.clicks) }
func (r *rig) events() []chat.Event     { return take(r.in, &r.in.events) }

func (r *rig) delivery(post chat.Post) chat.Delivery {
	return chat.Delivery{To: chat.Address{Room: chat.RoomID(r.room)}, Post: post, Key: "key"}
}

// send posts to the channel, and returns what people see.
func (r *rig) send(post chat.Post) fake.Post {
	r.t.Helper()
	sent, err := r.adapter.Send(r.t.Context(), r.delivery(post))
	must(r.t, err)
	return r.Await(r.room, func(p fake.Post) bool { return p.ID == string(sent.ID) })
}

// update replaces a post, and returns what people see.
func (r *rig) update(old fake.Post, post chat.Post) fake.Post {
	r.t.Helper()
	must(r.t, r.adapter.Update(r.t.Context(), chat.Sent{Room: chat.RoomID(old.Room), ID: chat.MessageID(old.ID)}, post))
	return r.Await(old.Room, func(p fake.Post) bool { return p.ID == old.ID })
}

func words(s string) chat.Post { return chat.Post{Body: chat.Plain(s)} }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, got, want T, options ...cmp.Option) {
	t.Helper()
	if diff := cmp.Diff(want, got, options...); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func only[T any](t *testing.T, list []T) T {
	t.Helper()
	if len(list) != 1 {
		t.Fatalf("got %d, want one: %+v", len(list), list)
	}
	return list[0]
}

func failed(t *testing.T, err error, want chat.Failure) *chat.PlatformError {
	t.Helper()
	got, ok := errors.AsType[*chat.PlatformError](err)
	if !ok || got.Failure != want {
		t.Fatalf("got %v, want a %s failure", err, want)
	}
	return got
}

func (*inbox) Shared() bool { return false }
