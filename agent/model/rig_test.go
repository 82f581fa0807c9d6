package model

import (
	"context"
	"encoding/json"
	"log/slog"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	fake "daren/internal/fake/model"
)

const system = "You are Daren."

func catalogue() []Tool {
	return []Tool{
		{"search", "Find creators", json.RawMessage(`{"type":"object","properties":{"query":{"type":"string"},"limit":{"type":"integer"}}}`)},
		{"status", "Show the project", nil},
	}
}

// A talk is one conversation between the real client and a fake model.
type talk struct {
	*fake.Server
	t       *testing.T
	client  *Client
	history []Wire
	waits   []time.Duration // that the client would have slept
}

func configFor(s *fake.Server, p fake.Profile) Config {
	return Config{Provider: string(p), BaseURL: s.URL(), APIKey: fake.Key, Name: fake.Name}
}

func streaming(c *Config) { c.Stream = new(true) }

func responses(c *Config) { c.API = Responses }

// start opens a talk with the user's first message.
func start(t *testing.T, p fake.Profile, edits ...func(*Config)) *talk {
	t.Helper()
	return startOn(t, fake.Start(t, fake.As(p)), p, edits...)
}

func startOn(t *testing.T, s *fake.Server, p fake.Profile, edits ...func(*Config)) *talk {
	t.Helper()
	config := configFor(s, p)
	for _, edit := range edits {
		edit(&config)
	}
	k := &talk{Server: s, t: t}
	k.connect(config, nil)
	k.add(Message{Role: User, Text: "找数码达人"})
	return k
}

// connect replaces the client and keeps the history, as a restart does.
func (k *talk) connect(primary Config, fallback *Config) {
	k.t.Helper()
	var err error
	if k.client, err = New(slog.New(slog.DiscardHandler), primary, fallback); err != nil {
		k.t.Fatal(err)
	}
	k.client.sleep = func(_ context.Context, d time.Duration) error {
		k.waits = append(k.waits, d)
		return nil
	}
}

func (k *talk) add(messages ...Message) {
	for _, m := range messages {
		k.history = append(k.history, k.client.Encode(m))
	}
}

func (k *talk) request() Request {
	return Request{Prefix: k.client.Prefix(system, catalogue()), History: k.history, CacheKey: "room-1"}
}

func (k *talk) try(steps ...fake.Step) (Reply, error) {
	k.Queue(steps...)
	return k.client.Complete(k.t.Context(), k.request())
}

// step gets a reply, and appends it to the history with a result for each call.
func (k *talk) step(steps ...fake.Step) Reply {
	k.t.Helper()
	reply, err := k.try(steps...)
	if err != nil {
		k.t.Fatal(err)
	}
	k.history = append(k.history, reply.Wire)
	for _, call := range reply.Calls {
		k.add(Message{Role: ToolResult, CallID: call.ID, Text: "ok"})
	}
	return reply
}

func (k *talk) lastRequest() fake.Request {
	all := k.Requests()
	return all[len(all)-1]
}

// A form is one way of talking to a model.
type form struct {
	name    string
	profile fake.Profile
	edits   []func(*Config)
}

// formats are both APIs, whole and streamed.
func formats() []form {
	return []form{
		{"chat", fake.Generic, nil},
		{"chat stream", fake.Generic, []func(*Config){streaming}},
		{"responses", fake.OpenAI, []func(*Config){responses}},
		{"responses stream", fake.OpenAI, []func(*Config){responses, streaming}},
	}
}

// providers are all the presets, as each talks by default, and the Responses API.
func providers() []form {
	all := []form{{"responses", fake.OpenAI, []func(*Config){responses}}}
	for _, p := range fake.Profiles() {
		f := form{name: string(p), profile: p}
		if p == fake.OpenAI {
			f.edits = append(f.edits, func(c *Config) { c.Thinking = new(false) })
		}
		all = append(all, f)
	}
	return all
}

func each(t *testing.T, forms []form, test func(*testing.T, *talk)) {
	t.Helper()
	for _, f := range forms {
		t.Run(f.name, func(t *testing.T) { test(t, start(t, f.profile, f.edits...)) })
	}
}

// said puts a message's calls in a form that is easy to compare.
func said(m Message) []string {
	var calls []string
	for _, call := range m.Calls {
		text := call.Name + string(call.Args)
		if call.Broken {
			text += " broken"
		}
		calls = append(calls, text)
	}
	return calls
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}
