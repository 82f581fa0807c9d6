// Package slack is a Slack workspace on loopback, for the real SDK to talk to.
//
// It refuses what Slack refuses, and also any method, block or field that it
// does not model. What Slack would accept in silence but is a mistake, such as
// a live mention or a post that may unfurl, fails the test. What it reports as
// seen is read back from the blocks that it received.
package slack

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"golang.org/x/time/rate"

	"daren/internal/fake"
)

// The tokens that the workspace accepts, and the user that the bot is.
const (
	BotToken = "xoxb-fake"
	AppToken = "xapp-fake"
	BotUser  = "UBOT"
	// Second may follow either token, for a config that names two workspaces.
	Second = "-2"
)

const (
	botID = "BBOT"
	appID = "A1"
	team  = "T1"
)

// An object is a JSON object on the wire.
type object = map[string]any

// A Server is one workspace with one app installed. It is safe for concurrent use.
type Server struct {
	URL string // the adapter's base_url

	t        testing.TB
	web      *httptest.Server
	done     chan struct{} // closed when the test ends
	pumps    sync.WaitGroup
	patience time.Duration // how long a wait lasts before it fails the test

	mu      sync.Mutex
	changed chan struct{} // closed and replaced at each change
	serial  int
	frozen  time.Time
	skew    time.Duration
	lastTS  int64
	quirks  Quirks
	app     *manifest // nil grants every scope and event

	users map[string]*user
	rooms map[string]*room
	files map[string]*file
	slots map[string]*slot
	scans []func() // shares that wait for a scan
	homes map[string]*home

	sockets []*socket
	tickets map[string]bool
	unacked []*envelope
	lastSay []object

	unlimited bool
	buckets   map[string]*rate.Limiter
	faults    map[string][]Fault
	calls     map[string]int
	received  []string
	refusals  []string
	pinged    []string
	watch     func(fake.Post)
}

var _ fake.Platform = (*Server)(nil)

// New starts a workspace that lasts until the test ends. Rate limits are on.
func New(t testing.TB) *Server {
	s := &Server{
		t:        t,
		patience: 30 * time.Second,
		done:     make(chan struct{}),
		changed:  make(chan struct{}),
		users:    map[string]*user{BotUser: {id: BotUser, name: "Daren", team: team}},
		rooms:    map[string]*room{},
		files:    map[string]*file{},
		slots:    map[string]*slot{},
		homes:    map[string]*home{},
		tickets:  map[string]bool{},
		buckets:  map[string]*rate.Limiter{},
		faults:   map[string][]Fault{},
		calls:    map[string]int{},
	}
	mux := http.NewServeMux()
	mux.HandleFunc("/api/{method}", s.serveAPI)
	mux.HandleFunc("GET /socket", s.serveSocket)
	mux.HandleFunc("GET /files/{id}", s.serveFile)
	mux.HandleFunc("POST /upload/{id}", s.serveUpload)
	mux.HandleFunc("GET /signin", serveSignIn)
	s.web = httptest.NewServer(mux)
	s.URL = s.web.URL
	t.Cleanup(s.close)
	return s
}

func (s *Server) close() {
	unlock := s.lock()
	close(s.done)
	for _, sock := range s.sockets {
		sock.conn.Close()
	}
	unlock()
	s.web.Close()
	s.pumps.Wait()
}

// Quirks are the ways in which Slack is known, or believed, to vary.
type Quirks struct {
	MessageFirst bool // a mention's message event comes before its app_mention
	FullState    bool // a click's state has the boxes that were not touched too
	DropEvents   bool // events are lost
	NoScopes     bool // answers do not list the token's scopes
	DropMetadata bool // a post's metadata is ignored, as the app has not declared it
	OtherApp     bool // the app token belongs to another app than the bot token

	SocketModeOff bool // sockets open with a warning, and get nothing but hello
	DeadSockets   int  // broken connections that still count against the app's ten

	SlowScans     bool   // an upload shows in its room only after FinishScans
	DenyDownloads bool   // every download leads to the sign-in page
	BareSignIn    bool   // the redirect to that page has no redir parameter
	FilesAt       string // files are said to be at this base address
	FilesMovedTo  string // downloads are redirected to this address
}

// SetQuirks replaces the quirks in force.
func (s *Server) SetQuirks(q Quirks) {
	defer s.lock()()
	s.quirks = q
}

// RateLimits switches the rules of time on or off: the limits on calls, and the
// three seconds allowed for an ack.
func (s *Server) RateLimits(on bool) {
	defer s.lock()()
	s.unlimited = !on
}

// Freeze stops the workspace's clock, so that only Advance moves it.
func (s *Server) Freeze() {
	defer s.lock()()
	s.frozen = time.Now()
}

// Advance moves the workspace's clock, back if d is negative.
func (s *Server) Advance(d time.Duration) {
	defer s.lock()()
	s.skew += d
}

func (s *Server) now() time.Time {
	if s.frozen.IsZero() {
		return time.Now().Add(s.skew)
	}
	return s.frozen.Add(s.skew)
}

// nextTS returns a timestamp that is later than all before it.
func (s *Server) nextTS() string {
	s.lastTS = max(s.lastTS+1, s.now().UnixMicro())
	return fmt.Sprintf("%d.%06d", s.lastTS/1e6, s.lastTS%1e6)
}

func (s *Server) nextID(prefix string) string {
	s.serial++
	return fmt.Sprintf("%s%06d", prefix, s.serial)
}

// lock takes the lock for a change. What it returns wakes all waiters and unlocks.
func (s *Server) lock() (unlock func()) {
	s.mu.Lock()
	return func() {
		close(s.changed)
		s.changed = make(chan struct{})
		s.mu.Unlock()
	}
}

// look calls read under the lock.
func look[T any](s *Server, read func() T) T {
	s.mu.Lock()
	defer s.mu.Unlock()
	return read()
}

// wait returns when ready, which runs without the lock, or when the test has ended.
func (s *Server) wait(ready func() bool, what func() string) {
	s.t.Helper()
	deadline := time.NewTimer(s.patience)
	defer deadline.Stop()
	for {
		changed := look(s, func() chan struct{} { return s.changed })
		if ready() {
			return
		}
		select {
		case <-changed:
		case <-s.done:
			return
		case <-deadline.C:
			s.t.Fatalf("fake Slack: waited in vain for %s\nrefused calls: %q", what(), s.Refusals())
		}
	}
}

// until is wait for a condition that reads the workspace.
func (s *Server) until(what string, ready func() bool) {
	s.t.Helper()
	s.wait(func() bool { return look(s, ready) }, func() string { return what })
}

// mistake fails the test for something that Slack lets pass.
func (s *Server) mistake(format string, args ...any) {
	s.t.Errorf("fake Slack: "+format, args...)
}
