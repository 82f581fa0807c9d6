// Package nox is a strict NoxInfluencer on loopback, for tests. It keeps a
// balance and charges as the vendor says it does. A request that the vendor's
// schema would refuse fails the test.
//
// Its resources are quota, pricing, search, profile, audience, content,
// cooperation and contacts.
package nox

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"daren/internal/fake/mishap"
)

// Key is the key that the server accepts.
const Key = "fake-nox-key"

// A Server is one account. Its methods are safe for concurrent use.
type Server struct {
	mishap.Script
	t        testing.TB
	url      string
	creators []Creator

	mu          sync.Mutex
	prices      map[string]float64 // by action
	total, used float64
	searched    map[string]int // by keyword
}

// Start serves some creators until the test ends. The account has 1,000
// credits. A search row costs 0.5, contacts 2 and every other read 1.
func Start(t testing.TB, creators ...Creator) *Server {
	t.Helper()
	s := &Server{t: t, creators: creators, total: 1000, searched: map[string]int{}, prices: map[string]float64{
		"creator_search": 0.5, "creator_profile": 1, "creator_audience": 1, "creator_content": 1, "creator_cooperation": 1, "creator_contacts": 2,
	}}
	mux := http.NewServeMux()
	s.route(mux, "GET /quota", "quota", s.quota)
	s.route(mux, "GET /pricing/tools", "pricing", s.pricing)
	s.route(mux, "POST /creators/search", "search", s.search)
	for _, read := range []string{"profile", "audience", "content", "cooperation", "contacts"} {
		for _, path := range []string{"/" + read, "/{id}/" + read, "/" + read + "/detail", "/{id}/" + read + "/detail"} {
			if read != "contacts" || !strings.HasSuffix(path, "/detail") {
				s.route(mux, "GET /creators"+path, read, func(r *http.Request) (object, error) { return s.read(read, r) })
			}
		}
	}
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		t.Errorf("NoxInfluencer has no %s %s", r.Method, r.URL.Path)
		http.NotFound(w, r)
	})
	listener := httptest.NewServer(http.StripPrefix("/api/v1", mux))
	t.Cleanup(listener.Close)
	s.url = listener.URL + "/api/v1"
	return s
}

// URL returns the base URL.
func (s *Server) URL() string { return s.url }

// SetPrice changes the price of an action, such as creator_search.
func (s *Server) SetPrice(action string, credits float64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.prices[action] = credits
}

// SetBalance changes the credits that are left.
func (s *Server) SetBalance(credits float64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.total = s.used + credits
}

// Charged returns the credits that have been spent.
func (s *Server) Charged() float64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.used
}

// Searched returns how many of the searches that were served had a keyword.
func (s *Server) Searched(keyword string) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.searched[keyword]
}

type object = map[string]any

// A refusal is an error_code.
type refusal string

func (r refusal) Error() string { return string(r) }

// Refuse answers with one of the vendor's error codes, and charges nothing.
func Refuse(code string) mishap.Mishap {
	body := object{"success": false, "data": nil, "credits": nil, "error_code": code, "summary": "The request was refused"}
	if code == "INSUFFICIENT_CREDIT" {
		body["action"] = object{"type": "redirect", "url": "https://www.noxinfluencer.com/skills/billing", "hint": "Top up to go on"}
	}
	status, known := map[string]int{
		"INVALID_API_KEY": 401, "INSUFFICIENT_CREDIT": 402, "SCOPE_REQUIRED": 403, "INVALID_REQUEST": 400, "RATE_LIMITED": 429,
	}[code]
	if !known {
		status = http.StatusInternalServerError
	}
	return reply(status, body)
}

// Data answers with success and the given JSON as its data, and charges nothing.
func Data(data string) mishap.Mishap {
	return reply(http.StatusOK, object{"success": true, "data": json.RawMessage(data)})
}

func reply(status int, body object) mishap.Mishap {
	encoded, err := json.Marshal(body)
	if err != nil {
		panic(err) // a test's own JSON is wrong
	}
	return mishap.Reply(status, string(encoded))
}

func (s *Server) route(mux *http.ServeMux, pattern, resource string, handle func(*http.Request) (object, error)) {
	serve := func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		data, err := object(nil), error(refusal("INVALID_API_KEY"))
		if r.Header.Get("Authorization") == "Bearer "+Key {
			data, err = handle(r)
		}
		answer := reply(http.StatusOK, object{"success": true, "error_code": nil, "summary": "ok", "data": data, "meta": object{"request_id": "r-1"}})
		if code, refused := err.(refusal); refused { //nolint:errorlint // handlers never wrap one
			answer = Refuse(string(code))
		} else if err != nil {
			s.t.Errorf("NoxInfluencer refuses %s: %v", pattern, err)
			answer = Refuse("INVALID_REQUEST")
		}
		answer(w, r, nil)
	}
	mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) { s.Play(resource, w, r, serve) })
}

func (s *Server) charge(action string, units int) error {
	cost := s.prices[action] * float64(units)
	if s.used+cost > s.total {
		return refusal("INSUFFICIENT_CREDIT")
	}
	s.used += cost
	return nil
}

func (s *Server) quota(*http.Request) (object, error) {
	return object{"used_credit": s.used, "remaining_credit": s.total - s.used, "execution_available": true}, nil
}

func (s *Server) pricing(r *http.Request) (object, error) {
	wanted, items := r.URL.Query().Get("action"), []object{}
	for _, action := range slices.Sorted(maps.Keys(s.prices)) {
		if wanted == "" || wanted == action {
			items = append(items, object{"action": action, "unit_credit": s.prices[action], "standard_quantity": 1})
		}
	}
	if len(items) == 0 {
		return nil, fmt.Errorf("no action is called %s", wanted)
	}
	return object{"items": items}, nil
}
