// Package feishu is a strict stand-in for Feishu on loopback, which the real
// SDK talks to over HTTP and a WebSocket.
//
// For the calls that Daren makes it refuses what Feishu is documented to
// refuse, and any other call is an unknown route. What it reports of a post is
// parsed from the JSON that it received. It is for tests only.
package feishu

import (
	"fmt"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"daren/internal/fake"
)

// The one app that the server knows.
const (
	AppID     = "cli_fake"
	AppSecret = "fake-app-secret"
	BotID     = "ou_bot"
)

const (
	homeTenant = "tenant_home"
	// patience is how long any wait lasts before it fails the test.
	patience = 30 * time.Second
)

// Options change how a [Server] behaves. The zero value is as strict as Feishu.
type Options struct {
	NoRateLimits bool
	// Contrary takes the less convenient reading wherever the documents are
	// silent: a tick is a string, a form's button has no value, a repeated uuid
	// is an error, an update during a click succeeds and is undone, and a
	// message is read back without its sender's name and, if text, within <p> tags.
	Contrary bool
}

// A Server is one tenant with one published app that has every scope.
type Server struct {
	URL string // the app's base_url, and its accounts host

	t       testing.TB
	opts    Options
	readers sync.WaitGroup

	mu      sync.Mutex
	changed chan struct{} // closed and replaced whenever mu is released by edit
	closed  bool
	serial  int
	skew    time.Duration
	frozen  time.Time

	users    map[string]*user
	rooms    map[string]*room
	messages []*message        // oldest first
	uploads  map[string]upload // by key

	app     app
	gateway gateway
	link    link
	watch   func(fake.Post)
}

var _ fake.Platform = (*Server)(nil)

// New starts a server that stops when the test ends.
func New(t testing.TB, opts Options) *Server {
	t.Helper()
	s := &Server{
		t: t, opts: opts,
		changed: make(chan struct{}),
		users:   map[string]*user{},
		rooms:   map[string]*room{},
		uploads: map[string]upload{},
		app:     app{withheld: map[string]bool{}, tokens: map[string]time.Time{}},
		gateway: gateway{calls: map[Route]int{}, recent: map[string][]time.Time{}},
	}
	server := httptest.NewUnstartedServer(s.routes())
	s.URL = "http://" + server.Listener.Addr().String()
	server.Start()
	t.Cleanup(func() {
		s.edit(func() { s.closed = true })
		s.DropConnections()
		server.Close()
		s.readers.Wait()
	})
	return s
}

// edit runs change under the lock, sends any event that is now due, and wakes
// whoever is waiting. Unexported methods expect the lock unless they say otherwise.
func (s *Server) edit(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
	s.pump()
	close(s.changed)
	s.changed = make(chan struct{})
}

// look returns what get sees under the lock.
func look[T any](s *Server, get func() T) T {
	s.mu.Lock()
	defer s.mu.Unlock()
	return get()
}

// until reports whether done came true in time. It is called, and calls done, without the lock.
func (s *Server) until(done func() bool) bool {
	deadline := time.After(patience)
	for {
		changed := look(s, func() chan struct{} { return s.changed })
		if done() {
			return true
		}
		select {
		case <-changed:
		case <-deadline:
			return false
		}
	}
}

// await fails the test unless done, which runs under the lock, comes true in time.
func (s *Server) await(what string, done func() bool) {
	s.t.Helper()
	if !s.until(func() bool { return look(s, done) }) {
		s.t.Fatalf("fake Feishu: waited %v for %s; refusals: %v", patience, what, s.Refusals())
	}
}

func (s *Server) newID(prefix string) string {
	s.serial++
	return fmt.Sprintf("%s_%06d", prefix, s.serial)
}

func (s *Server) now() time.Time {
	if s.frozen.IsZero() {
		return time.Now().Add(s.skew)
	}
	return s.frozen.Add(s.skew)
}

// Freeze stops the server's clock, which then moves only by [Server.Advance].
func (s *Server) Freeze() { s.edit(func() { s.frozen = time.Now() }) }

// Advance moves the server's clock on, and redelivers the events that fall due.
func (s *Server) Advance(d time.Duration) { s.edit(func() { s.skew += d }) }

// optional returns nil for an empty string, which Feishu leaves out.
func optional(s string) *string {
	if s == "" {
		return nil
	}
	return &s
}
