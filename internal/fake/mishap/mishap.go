// Package mishap scripts what goes wrong with a fake provider's next calls.
package mishap

import (
	"io"
	"net/http"
	"sync"
	"testing"
)

// A Mishap stands between a request and the handler that would serve it.
type Mishap func(w http.ResponseWriter, r *http.Request, serve http.HandlerFunc)

// None serves a call as usual, so that a later one can go wrong.
func None(w http.ResponseWriter, r *http.Request, serve http.HandlerFunc) { serve(w, r) }

// Reply answers with a body of its own, and serves nothing. Its Retry-After spares tests the wait.
func Reply(status int, body string) Mishap {
	return func(w http.ResponseWriter, _ *http.Request, _ http.HandlerFunc) {
		w.Header().Set("Retry-After", "0")
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body) // the client may have gone
	}
}

type unheard struct{ header http.Header }

func (u unheard) Header() http.Header       { return u.header }
func (unheard) Write(p []byte) (int, error) { return len(p), nil }
func (unheard) WriteHeader(int)             {}

// HangUp serves the call, and so charges for it, and then drops the connection.
func HangUp(_ http.ResponseWriter, r *http.Request, serve http.HandlerFunc) {
	serve(unheard{http.Header{}}, r)
	panic(http.ErrAbortHandler)
}

// A Hold keeps a call waiting until it is released, or its client gives up.
type Hold struct {
	// Arrived is closed when the call has come.
	Arrived chan struct{}
	// Release lets the call be served.
	Release func()

	released chan struct{}
}

// NewHold returns a hold that lasts no longer than the test.
func NewHold(t testing.TB) *Hold {
	h := &Hold{Arrived: make(chan struct{}), released: make(chan struct{})}
	h.Release = sync.OnceFunc(func() { close(h.released) })
	t.Cleanup(h.Release)
	return h
}

// Wait is the hold as a [Mishap].
func (h *Hold) Wait(w http.ResponseWriter, r *http.Request, serve http.HandlerFunc) {
	close(h.Arrived)
	select {
	case <-h.released:
	case <-r.Context().Done():
	}
	serve(w, r)
}

// A Script holds the mishaps to come, and counts calls. The zero value is ready.
type Script struct {
	mu    sync.Mutex
	next  map[string][]Mishap
	calls map[string]int
}

// Next makes the next calls of a resource meet mishaps, in order.
func (s *Script) Next(resource string, mishaps ...Mishap) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.next == nil {
		s.next = map[string][]Mishap{}
	}
	s.next[resource] = append(s.next[resource], mishaps...)
}

// Calls returns how many calls of a resource have come, served or not.
func (s *Script) Calls(resource string) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.calls[resource]
}

// Play counts a call, and serves it through its mishap, if it has one.
func (s *Script) Play(resource string, w http.ResponseWriter, r *http.Request, serve http.HandlerFunc) {
	s.mu.Lock()
	if s.calls == nil {
		s.calls = map[string]int{}
	}
	s.calls[resource]++
	mishap := Mishap(None)
	if waiting := s.next[resource]; len(waiting) > 0 {
		mishap, s.next[resource] = waiting[0], waiting[1:]
	}
	s.mu.Unlock()
	mishap(w, r, serve)
}
