// Package model is a strict model server on loopback, for tests.
//
// It speaks chat completions and the Responses API, refuses what the provider
// that it plays would refuse, and answers from a script:
//
//	llm := model.Start(t)
//	llm.Queue(model.Call("search_creators", `{"query":"数码"}`), model.Say("找到 3 位。"))
//	// … point the product at llm.URL(), model.Key and model.Name …
//	llm.Requests()[1].Last().Text // the tool's result, as the model saw it
//
// A request that is refused, or that no step answers, fails the test.
package model

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
)

// The key and the model name that the server accepts.
const (
	Key  = "fake-model-key"
	Name = "fake-model"
)

// A Server is one model. Its methods are safe for concurrent use.
type Server struct {
	t       testing.TB
	url     string
	closing chan struct{}

	profile  Profile
	name     string
	limit    int
	tolerant bool
	forgets  bool

	mu       sync.Mutex
	steps    []Step
	respond  func(Request) Step
	requests []Request
	refusals []string
	serial   int
}

// An Option sets up a [Server].
type Option func(*Server)

// As plays a provider. The default is [Generic].
func As(p Profile) Option { return func(s *Server) { s.profile = p } }

// Named accepts another model name than [Name].
func Named(name string) Option { return func(s *Server) { s.name = name } }

// ContextLimit answers a prompt of more tokens with the provider's overflow
// error, which uses no step and does not fail the test. A token is four bytes.
func ContextLimit(tokens int) Option { return func(s *Server) { s.limit = tokens } }

// Tolerant only records refusals, for tests that expect them.
func Tolerant() Option { return func(s *Server) { s.tolerant = true } }

// Forgetful keeps no requests, for runs that make thousands.
func Forgetful() Option { return func(s *Server) { s.forgets = true } }

// Start serves a model until the test ends.
func Start(t testing.TB, options ...Option) *Server {
	t.Helper()
	s := &Server{t: t, closing: make(chan struct{}), profile: Generic, name: Name}
	for _, option := range options {
		option(s)
	}
	listener := httptest.NewServer(http.HandlerFunc(s.serve))
	s.url = listener.URL + "/v1"
	t.Cleanup(func() {
		close(s.closing)
		listener.Close()
	})
	return s
}

// URL returns the base URL.
func (s *Server) URL() string { return s.url }

// Env returns the environment that points a process at this model.
func (s *Server) Env() []string {
	return []string{"OPENAI_BASE_URL=" + s.url, "OPENAI_API_KEY=" + Key, "OPENAI_MODEL=" + s.name}
}

// Queue adds steps, each of which answers one request, in order.
func (s *Server) Queue(steps ...Step) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.steps = append(s.steps, steps...)
}

// Respond answers with f whenever the queue is empty. Calls of f may overlap.
func (s *Server) Respond(f func(Request) Step) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.respond = f
}

// Pending returns how many queued steps are unused.
func (s *Server) Pending() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.steps)
}

// Requests returns each request that was not refused, oldest first.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Refusals returns the reason for each refusal, oldest first.
func (s *Server) Refusals() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.refusals)
}

func (s *Server) serve(w http.ResponseWriter, h *http.Request) {
	body, err := io.ReadAll(h.Body)
	if err != nil {
		return // the client went away
	}
	r, status, err := s.admit(h, body)
	if err != nil {
		s.refuse(w, status, err.Error())
		return
	}
	step, scripted := s.take(&r)
	if !scripted {
		s.refuse(w, http.StatusBadRequest, fmt.Sprintf("no step is scripted for a request that ends with %+v", r.Last()))
		return
	}
	out := output{w: w, gone: h.Context().Done(), closing: s.closing, step: step, profile: s.profile, request: r}
	out.play()
}

// admit parses a request, or says with which status to refuse it.
func (s *Server) admit(h *http.Request, body []byte) (r Request, status int, err error) {
	key, _ := strings.CutPrefix(h.Header.Get("Authorization"), "Bearer ")
	if key != Key && !s.profile.traits().local {
		return r, http.StatusUnauthorized, fmt.Errorf("incorrect API key provided: %s", key)
	}
	switch route := h.Method + " " + h.URL.Path; route {
	case "POST /v1/chat/completions":
		r, err = parseChat(body, s.profile)
	case "POST /v1/responses":
		r, err = parseResponses(body)
	default:
		return r, http.StatusNotFound, fmt.Errorf("no route for %s", route)
	}
	if err != nil {
		return r, http.StatusBadRequest, err
	}
	if r.model != s.name {
		return r, http.StatusNotFound, fmt.Errorf("the model `%s` does not exist", r.model)
	}
	r.Header, r.Body = h.Header, body
	return r, http.StatusBadRequest, r.check(s.profile)
}

// take records a request and finds its step.
func (s *Server) take(r *Request) (step Step, scripted bool) {
	s.mu.Lock()
	s.serial++
	r.serial = s.serial
	r.measure(s.requests)
	if !s.forgets {
		s.requests = append(s.requests, *r)
	}
	respond := s.respond
	if s.limit > 0 && r.Tokens > s.limit {
		step, scripted = Fail(http.StatusBadRequest, s.profile.errorBody(http.StatusBadRequest, s.profile.traits().overflow)), true
	} else if len(s.steps) > 0 {
		step, scripted, s.steps = s.steps[0], true, s.steps[1:]
	}
	s.mu.Unlock()

	if !scripted && respond != nil {
		return respond(*r), true
	}
	return step, scripted
}

func (s *Server) refuse(w http.ResponseWriter, status int, reason string) {
	s.mu.Lock()
	s.refusals = append(s.refusals, reason)
	s.mu.Unlock()
	if !s.tolerant {
		s.t.Errorf("the fake model refused a request: %s", reason)
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	io.WriteString(w, s.profile.errorBody(status, reason)) //nolint:errcheck // the client may be gone
}
