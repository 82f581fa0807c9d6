package feishu

import (
	"cmp"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Route is one of the calls that the server knows.
type Route string

// The routes.
const (
	Token       Route = "POST /open-apis/auth/v3/tenant_access_token/internal"
	Discover    Route = "POST /callback/ws/endpoint"
	BotInfo     Route = "GET /open-apis/bot/v3/info"
	Scopes      Route = "GET /open-apis/application/v6/scopes"
	Connections Route = "GET /open-apis/event/v1/connection"
	Send        Route = "POST /open-apis/im/v1/messages"
	Reply       Route = "POST /open-apis/im/v1/messages/{id}/reply"
	Patch       Route = "PATCH /open-apis/im/v1/messages/{id}"
	Get         Route = "GET /open-apis/im/v1/messages/{id}"
	History     Route = "GET /open-apis/im/v1/messages"
	Download    Route = "GET /open-apis/im/v1/messages/{id}/resources/{key}"
	Upload      Route = "POST /open-apis/im/v1/files"
	Chat        Route = "GET /open-apis/im/v1/chats/{id}"
	Members     Route = "GET /open-apis/im/v1/chats/{id}/members"
	User        Route = "GET /open-apis/contact/v3/users/{id}"
	Register    Route = "POST /oauth/v1/app/registration"
	unknown     Route = "/"
)

// undocumented stands for a code that Feishu does not publish, so nothing may depend on it.
const undocumented = 1999999

// A Refusal is an error that the bot, or a person who clicked, was given.
type Refusal struct {
	Status int // HTTP; 400 if zero
	Code   int
	Msg    string
	Wait   time.Duration // asked for in a header
	Page   bool          // Msg comes as HTML, from something that stands before Feishu
}

func refuse(code int, format string, args ...any) *Refusal {
	return &Refusal{Code: code, Msg: fmt.Sprintf(format, args...)}
}

// A Fault makes the next call on a route fail.
type Fault struct {
	Refusal
	TakesEffect bool // the call is carried out all the same, as before a 504
}

// gateway is what every call passes through.
type gateway struct {
	calls    map[Route]int
	recent   map[string][]time.Time // by what is being limited
	faults   []routeFault
	received []string
	refusals []Refusal
}

type routeFault struct {
	route Route
	Fault
}

// A call is a request whose body has been read.
type call struct {
	*http.Request
	body []byte
}

type (
	object = map[string]any
	// A handler answers with a file's bytes or a value to encode as JSON.
	handler func(call) (any, *Refusal)
)

func success(data any) any { return object{"code": 0, "msg": "success", "data": data} }

func (s *Server) routes() http.Handler {
	const sending, reading = "im:message:send_as_bot", "im:message:readonly"
	mux := http.NewServeMux()
	mux.HandleFunc("GET /ws", s.accept)
	for route, h := range map[Route]handler{
		Token:       s.issueToken,
		Discover:    s.discover,
		Register:    s.register,
		BotInfo:     s.guard("", s.botInfo),
		Scopes:      s.guard("", s.listScopes),
		Connections: s.guard("", s.countConnections),
		Send:        s.guard(sending, s.send),
		Reply:       s.guard(sending, s.reply),
		Patch:       s.guard(sending, s.patch),
		Get:         s.guard(reading, s.get),
		History:     s.guard(reading, s.history),
		Download:    s.guard(reading, s.download),
		Upload:      s.guard("im:resource", s.upload),
		Chat:        s.guard("im:chat:read", s.chatInfo),
		Members:     s.guard("im:chat.members:read", s.listMembers),
		User:        s.guard("contact:contact.base:readonly", s.userInfo),
		unknown: func(c call) (any, *Refusal) {
			return nil, &Refusal{Status: http.StatusNotFound, Code: undocumented, Msg: "no route " + c.Method + " " + c.URL.Path}
		},
	} {
		mux.HandleFunc(string(route), func(w http.ResponseWriter, r *http.Request) { s.serve(w, r, route, h) })
	}
	return mux
}

// serve is called without the lock.
func (s *Server) serve(w http.ResponseWriter, r *http.Request, route Route, h handler) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return // the caller died
	}
	var answer any
	var refused *Refusal
	s.edit(func() {
		answer, refused = s.dispatch(call{r, body}, route, h)
		w.Header().Set("X-Tt-Logid", s.newID("log"))
	})
	// A write fails only when the caller has gone, which tests do on purpose.
	if file, ok := answer.([]byte); ok {
		w.Header().Set("Content-Type", "application/octet-stream")
		_, _ = w.Write(file)
		return
	}
	if refused != nil && refused.Page {
		w.Header().Set("Content-Type", "text/html")
		w.WriteHeader(cmp.Or(refused.Status, http.StatusBadRequest))
		_, _ = io.WriteString(w, refused.Msg)
		return
	}
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	if refused != nil {
		if refused.Wait > 0 {
			w.Header().Set("X-Ogw-Ratelimit-Reset", strconv.Itoa(int(refused.Wait.Seconds())))
		}
		w.WriteHeader(cmp.Or(refused.Status, http.StatusBadRequest))
		answer = object{"code": refused.Code, "msg": refused.Msg}
	}
	_ = json.NewEncoder(w).Encode(answer)
}

func (s *Server) dispatch(c call, route Route, h handler) (answer any, refused *Refusal) {
	g := &s.gateway
	g.calls[route]++
	body := string(c.body)
	if route != Upload {
		body = unescaped(body)
	}
	g.received = append(g.received, c.Method+" "+c.URL.RequestURI()+"\n"+body)
	switch i := slices.IndexFunc(g.faults, func(f routeFault) bool { return f.route == route }); {
	case i >= 0:
		fault := g.faults[i]
		g.faults = slices.Delete(g.faults, i, i+1)
		if fault.TakesEffect {
			_, _ = h(c) // the fault is all that the caller hears
		}
		refused = &fault.Refusal
	case s.tooFast(string(route), 50, time.Second):
		refused = gatewayLimit(time.Second)
	case s.tooFast(string(route)+" minute", 1000, time.Minute):
		refused = gatewayLimit(time.Minute)
	default:
		answer, refused = h(c)
	}
	if refused != nil {
		g.refusals = append(g.refusals, *refused)
	}
	return answer, refused
}

func gatewayLimit(wait time.Duration) *Refusal {
	return &Refusal{Status: http.StatusTooManyRequests, Code: 99991400, Msg: "request trigger frequency limit", Wait: wait}
}

// tooFast counts a call under key, unless there have been limit of them within the window.
func (s *Server) tooFast(key string, limit int, window time.Duration) bool {
	if s.opts.NoRateLimits {
		return false
	}
	now := s.now()
	recent := slices.DeleteFunc(s.gateway.recent[key], func(t time.Time) bool { return now.Sub(t) >= window })
	full := len(recent) >= limit
	if !full {
		recent = append(recent, now)
	}
	s.gateway.recent[key] = recent
	return full
}

// unescaped returns the strings in a JSON body, however deeply they were encoded, one a line.
func unescaped(body string) string {
	if !strings.HasPrefix(body, "{") || !json.Valid([]byte(body)) {
		return visible(html.UnescapeString(body))
	}
	var lines []string
	dec := json.NewDecoder(strings.NewReader(body))
	for token, err := dec.Token(); err == nil; token, err = dec.Token() {
		if _, ok := token.(json.Delim); !ok {
			lines = append(lines, unescaped(fmt.Sprint(token)))
		}
	}
	return strings.Join(lines, "\n")
}

// Fail makes the next call on route fail. Several faults are used in turn.
func (s *Server) Fail(route Route, f Fault) {
	s.edit(func() { s.gateway.faults = append(s.gateway.faults, routeFault{route, f}) })
}

// Calls counts the calls made on each route, refused ones included.
func (s *Server) Calls() map[Route]int {
	return look(s, func() map[Route]int { return maps.Clone(s.gateway.calls) })
}

// Billed counts the calls that a free plan's monthly quota is charged for.
func (s *Server) Billed() (n int) {
	for route, calls := range s.Calls() {
		if strings.Contains(string(route), "/im/") {
			n += calls
		}
	}
	return n
}

// Refusals returns every error so far, oldest first.
func (s *Server) Refusals() []Refusal {
	return look(s, func() []Refusal { return slices.Clone(s.gateway.refusals) })
}

// Received implements [fake.Platform].
func (s *Server) Received() []string {
	return look(s, func() []string { return slices.Clone(s.gateway.received) })
}
