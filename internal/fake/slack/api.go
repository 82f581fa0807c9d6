package slack

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"math"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/time/rate"
)

// A method is one method of the Web API.
type method struct {
	scope     string // besides any that depends on the room
	perMinute int
	run       func(args url.Values) (object, error)
}

func (s *Server) methods() map[string]method {
	const tier2, tier3, tier4, special = 20, 50, 100, 600
	return map[string]method{
		"apps.connections.open":        {"", tier3, s.openConnection},
		"auth.test":                    {"", special, authTest},
		"chat.postMessage":             {"chat:write", special, s.postMessage},
		"chat.update":                  {"chat:write", tier3, s.updateMessage},
		"conversations.history":        {"", tier3, s.history},
		"conversations.info":           {"", tier3, s.roomInfo},
		"conversations.members":        {"", tier4, s.roomMembers},
		"conversations.open":           {"im:write", tier3, s.openDM},
		"conversations.replies":        {"", tier3, s.replies},
		"files.completeUploadExternal": {"files:write", tier4, s.completeUpload},
		"files.getUploadURLExternal":   {"files:write", tier4, s.beginUpload},
		"files.info":                   {"files:read", tier4, s.fileInfo},
		"users.info":                   {"users:read", tier4, s.userInfo},
		"users.list":                   {"users:read", tier2, s.userList},
		"views.publish":                {"", tier4, s.publishView},
	}
}

// A refusal is an answer that is not ok.
type refusal struct {
	code, detail, needed string
	status               int // 200 if zero
	retryAfter           time.Duration
}

func (r *refusal) Error() string { return strings.TrimSpace(r.code + " " + r.detail) }

func refuse(code string) error { return &refusal{code: code} }

func (r *refusal) write(w http.ResponseWriter) {
	if r.retryAfter > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(int(math.Ceil(r.retryAfter.Seconds()))))
	}
	w.WriteHeader(cmp.Or(r.status, http.StatusOK))
	answer := object{"ok": false}
	if r.code != "" {
		answer["error"] = r.code
	}
	if r.needed != "" {
		answer["needed"] = r.needed
	}
	if r.detail != "" {
		answer["response_metadata"] = object{"messages": []string{"[ERROR] " + r.detail}}
	}
	_, _ = w.Write(encode(answer))
}

// A Fault spoils one call. The zero value answers {"ok":false} with no code.
type Fault struct {
	Code       string // Slack's error string
	Status     int    // an HTTP status other than 200
	RetryAfter time.Duration

	Lost bool // the call takes effect, and the connection drops in place of an answer
	Hang bool // the call takes effect, and no answer comes while the caller waits
}

// Fail spoils the next calls of a method, one fault each.
func (s *Server) Fail(method string, faults ...Fault) {
	defer s.lock()()
	s.faults[method] = append(s.faults[method], faults...)
}

// Calls counts the calls of a method, refused ones too; of all methods if it is empty.
func (s *Server) Calls(method string) int {
	return look(s, func() int {
		if method == "" {
			return len(s.received)
		}
		return s.calls[method]
	})
}

// Refusals lists the calls that broke one of Slack's rules, as "method: reason".
func (s *Server) Refusals() []string {
	return look(s, func() []string { return slices.Clone(s.refusals) })
}

// Received returns the arguments of each call, one a line, with escapes undone.
func (s *Server) Received() []string {
	return look(s, func() []string { return slices.Clone(s.received) })
}

func (s *Server) serveAPI(w http.ResponseWriter, r *http.Request) {
	args, malformed := arguments(r)
	token := cmp.Or(strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "), args.Get("token"))
	token = strings.TrimSuffix(token, Second)
	args.Del("token")
	name := r.PathValue("method")

	unlock := s.lock()
	s.calls[name]++
	s.received = append(s.received, transcribe(args))
	fault, err := s.nextFault(name)
	var answer object
	if err = cmp.Or(err, malformed); err == nil {
		if answer, err = s.call(name, token, args); err != nil {
			s.refusals = append(s.refusals, name+": "+err.Error())
		}
	}
	if token == BotToken && !s.quirks.NoScopes {
		w.Header().Set("X-OAuth-Scopes", strings.Join(s.scopes(), ","))
	}
	unlock()

	if fault.Hang {
		select {
		case <-r.Context().Done():
		case <-s.done:
		}
	}
	if fault.Hang || fault.Lost {
		panic(http.ErrAbortHandler)
	}
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	if refused, ok := errors.AsType[*refusal](err); ok {
		refused.write(w)
		return
	}
	answer["ok"] = true
	_, _ = w.Write(encode(answer))
}

// nextFault takes a method's next fault, and returns an error if that refuses the call.
func (s *Server) nextFault(name string) (Fault, error) {
	if len(s.faults[name]) == 0 {
		return Fault{}, nil
	}
	fault := s.faults[name][0]
	s.faults[name] = s.faults[name][1:]
	if fault.Lost || fault.Hang {
		return fault, nil
	}
	return fault, &refusal{code: fault.Code, status: fault.Status, retryAfter: fault.RetryAfter}
}

func (s *Server) call(name, token string, args url.Values) (object, error) {
	m, known := s.methods()[name]
	switch {
	case !known:
		return nil, refuse("unknown_method")
	case token == "":
		return nil, refuse("not_authed")
	case token != BotToken && token != AppToken:
		return nil, refuse("invalid_auth")
	case (token == AppToken) != (name == "apps.connections.open"):
		return nil, refuse("not_allowed_token_type")
	}
	if err := cmp.Or(s.need(m.scope), s.spend(name, m.perMinute, m.perMinute)); err != nil {
		return nil, err
	}
	return m.run(args)
}

// spend takes one call from a bucket, or refuses with the time to wait.
func (s *Server) spend(bucket string, perMinute, burst int) error {
	if s.unlimited {
		return nil
	}
	interval := time.Minute / time.Duration(perMinute)
	if s.buckets[bucket] == nil {
		s.buckets[bucket] = rate.NewLimiter(rate.Every(interval), burst)
	}
	if s.buckets[bucket].AllowN(s.now(), 1) {
		return nil
	}
	return &refusal{code: "ratelimited", status: http.StatusTooManyRequests, retryAfter: interval}
}

// arguments reads a form or a JSON body. In the latter, nested values stay JSON, as in a form.
func arguments(r *http.Request) (url.Values, error) {
	if !strings.HasPrefix(r.Header.Get("Content-Type"), "application/json") {
		if err := r.ParseForm(); err != nil {
			return url.Values{}, refuse("invalid_form_data")
		}
		return r.Form, nil
	}
	var fields map[string]json.RawMessage
	if err := json.NewDecoder(r.Body).Decode(&fields); err != nil && !errors.Is(err, io.EOF) {
		return url.Values{}, refuse("invalid_json")
	}
	args := url.Values{}
	for key, raw := range fields {
		value := string(raw)
		_ = json.Unmarshal(raw, &value) // changes only a string
		args.Set(key, value)
	}
	return args, nil
}

func transcribe(args url.Values) string {
	var out strings.Builder
	for _, key := range slices.Sorted(maps.Keys(args)) {
		value := args.Get(key)
		var nested any
		if strings.ContainsAny(value, "[{") && json.Unmarshal([]byte(value), &nested) == nil {
			value = strings.Join(leaves(nested), "\n")
		}
		out.WriteString(key + "=" + unescape(value) + "\n")
	}
	return out.String()
}

// leaves returns the strings in a JSON value.
func leaves(value any) []string {
	var found []string
	switch v := value.(type) {
	case string:
		found = []string{v}
	case []any:
		for _, item := range v {
			found = append(found, leaves(item)...)
		}
	case object:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			found = append(found, leaves(v[key])...)
		}
	}
	return found
}

// paginate returns the page that args ask for. Like Slack, it may give fewer than the limit.
func paginate(key string, items []any, args url.Values) (object, error) {
	const largestPage = 100
	limit, badLimit := strconv.Atoi(cmp.Or(args.Get("limit"), "100"))
	from, badCursor := strconv.Atoi(cmp.Or(args.Get("cursor"), "0"))
	if badLimit != nil || limit < 1 || limit > 1000 {
		return nil, refuse("invalid_limit")
	}
	if badCursor != nil || from < 0 || from > len(items) {
		return nil, refuse("invalid_cursor")
	}
	to, next := min(from+min(limit, largestPage), len(items)), ""
	if to < len(items) {
		next = strconv.Itoa(to)
	}
	return object{key: append([]any{}, items[from:to]...), "has_more": next != "", "response_metadata": object{"next_cursor": next}}, nil
}

func isTrue(arg string) bool  { return arg == "true" || arg == "1" }
func isFalse(arg string) bool { return arg == "false" || arg == "0" }

func encode(value any) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err) // only the fake's own values are encoded
	}
	return data
}

func authTest(url.Values) (object, error) {
	return object{"team": "Fake workspace", "team_id": team, "user": "daren", "user_id": BotUser, "bot_id": botID}, nil
}
