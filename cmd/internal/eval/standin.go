package eval

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"daren/agent/model"
)

// The names under which stand-ins appear in traces.
const (
	scriptedModel = "scripted"
	swappedModel  = "swapped-in"
)

// A standIn is a chat-completions server on the loopback interface that gives
// the replies it was handed, in order, and refuses when it has none.
type standIn struct {
	config  model.Config
	refusal string
	server  *http.Server
	serving sync.WaitGroup

	mu      sync.Mutex
	replies []Reply
	calls   int
}

func startStandIn(name, refusal string) (*standIn, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	s := &standIn{refusal: refusal, config: model.Config{Provider: "generic", Name: name, BaseURL: "http://" + listener.Addr().String()}}
	s.server = &http.Server{Handler: s, ReadHeaderTimeout: time.Minute}
	s.serving.Go(func() { _ = s.server.Serve(listener) }) // it ends with close
	return s, nil
}

func (s *standIn) close() {
	_ = s.server.Close()
	s.serving.Wait()
}

func (s *standIn) hand(replies ...Reply) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.replies = append(s.replies, replies...)
}

// takeBack returns how many replies were never asked for.
func (s *standIn) takeBack() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	left := len(s.replies)
	s.replies = nil
	return left
}

// The parts of a chat completion that a stand-in fills.
type (
	completion struct {
		Choices []choice `json:"choices,omitempty"`
		Error   *refusal `json:"error,omitempty"`
	}
	refusal struct {
		Message string `json:"message"`
	}
	choice struct {
		Message answer `json:"message"`
	}
	answer struct {
		Role    model.Role `json:"role"`
		Content string     `json:"content"`
		Calls   []toolCall `json:"tool_calls,omitempty"`
	}
	toolCall struct {
		ID       string   `json:"id"`
		Type     string   `json:"type"`
		Function function `json:"function"`
	}
	function struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	}
)

func (s *standIn) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var request struct{ Tools json.RawMessage }
	_ = json.NewDecoder(r.Body).Decode(&request) // only Daren's own client calls
	w.Header().Set("Content-Type", "application/json")
	response := completion{Error: &refusal{s.refusal}}
	if next, found := s.next(request.Tools == nil); found {
		response = completion{Choices: []choice{{next}}}
	} else {
		w.WriteHeader(http.StatusBadRequest) // which is not tried again
	}
	_ = json.NewEncoder(w).Encode(response) // if the client has gone, so has the turn
}

func (s *standIn) next(summary bool) (answer, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if summary { // a script need not know when old turns fold
		return answer{Role: model.Assistant, Content: "(A scripted run has no summary.)"}, true
	}
	if len(s.replies) == 0 {
		return answer{}, false
	}
	reply := s.replies[0]
	s.replies = s.replies[1:]
	next := answer{Role: model.Assistant, Content: reply.Say}
	for _, call := range reply.calls() {
		s.calls++
		next.Calls = append(next.Calls, toolCall{fmt.Sprintf("call_%s_%d", s.config.Name, s.calls), "function", function{call.Tool, string(call.Args.raw())}})
	}
	return next, true
}

// passedOn is how the stand-in for a swapped step refuses. A turn fails with it only if the fallback failed too.
const passedOn = "the model under test failed; the log says why"

// withoutRefusals keeps those refusals, which are meant, out of the log.
type withoutRefusals struct{ slog.Handler }

func (h withoutRefusals) WithAttrs(attrs []slog.Attr) slog.Handler {
	return withoutRefusals{h.Handler.WithAttrs(attrs)}
}

func (h withoutRefusals) Handle(ctx context.Context, r slog.Record) error {
	for attr := range r.Attrs {
		if strings.Contains(attr.Value.String(), passedOn) {
			return nil
		}
	}
	return h.Handler.Handle(ctx, r)
}
