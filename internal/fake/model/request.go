package model

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
)

// A Request is what the model was sent, the same for both APIs.
type Request struct {
	System   string
	Tools    []Tool
	Messages []Message // without the system text
	Stream   bool
	Header   http.Header
	Body     []byte

	// Tokens is the size of the tools, system text and messages, at four bytes
	// a token. Cached is how many of them began a recent request too: when
	// nothing but appending happened since, it equals that request's Tokens.
	Tokens, Cached int

	model     string
	responses bool // came by the Responses API
	counts    bool // asked for usage in a stream
	prompt    []byte
	serial    int
}

// A Tool is one entry of the catalogue.
type Tool struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Schema      json.RawMessage `json:"parameters"`
	Strict      *bool           `json:"strict"`
}

// A Message is from the "user", the "assistant" or a "tool".
type Message struct {
	Role    string
	Text    string
	Calls   []ToolCall
	CallID  string // of a tool's result
	Picture []byte
}

// A ToolCall is a call by the model.
type ToolCall struct{ ID, Name, Args string }

// Last returns the newest message.
func (r Request) Last() Message { return r.Messages[len(r.Messages)-1] }

// Text returns the system text and every message's text and calls, a line each, for searching.
func (r Request) Text() string {
	lines := []string{r.System}
	for _, m := range r.Messages {
		lines = append(lines, m.Text)
		for _, call := range m.Calls {
			lines = append(lines, call.Name+call.Args)
		}
	}
	return strings.Join(lines, "\n")
}

// ToolNames returns the names of the tools on offer, in order.
func (r Request) ToolNames() []string {
	var names []string
	for _, tool := range r.Tools {
		names = append(names, tool.Name)
	}
	return names
}

func tokens(bytes int) int { return bytes / 4 }

func (r *Request) measure(earlier []Request) {
	const remembered = 8 // enough for a few conversations side by side
	r.Tokens = tokens(len(r.prompt))
	for _, e := range earlier[max(0, len(earlier)-remembered):] {
		n := 0
		for n < min(len(e.prompt), len(r.prompt)) && e.prompt[n] == r.prompt[n] {
			n++
		}
		r.Cached = max(r.Cached, tokens(n))
	}
}

// fields is a JSON object whose values are still as they were sent.
type fields map[string]json.RawMessage

// parse decodes data into v, and refuses any field that is not allowed.
func parse(data []byte, v any, allowed ...string) (fields, error) {
	var f fields
	if err := errors.Join(json.Unmarshal(data, &f), json.Unmarshal(data, v)); err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(f)) {
		if !slices.Contains(allowed, name) {
			return nil, fmt.Errorf("unrecognised request argument supplied: %s", name)
		}
	}
	return f, nil
}

var toolName = regexp.MustCompile(`^[a-zA-Z0-9_-]{1,64}$`)

// check applies the rules that both APIs share.
func (r Request) check(p Profile) error {
	names := r.ToolNames()
	for i, tool := range r.Tools {
		if !toolName.MatchString(tool.Name) || slices.Contains(names[:i], tool.Name) {
			return fmt.Errorf("tool name %q is invalid or repeated", tool.Name)
		}
		if err := checkSchema(tool.Schema); err != nil {
			return fmt.Errorf("invalid schema for function %s: %w", tool.Name, err)
		}
	}
	if !slices.ContainsFunc(r.Messages, func(m Message) bool { return m.Role == "user" }) {
		return errors.New("messages must hold at least one user message")
	}
	for i, m := range r.Messages {
		if err := m.check(); err != nil {
			return fmt.Errorf("message %d: %w", i, err)
		}
		for _, call := range m.Calls {
			if err := r.checkCallID(call.ID, p); err != nil {
				return fmt.Errorf("message %d: %w", i, err)
			}
		}
		if i > 0 && p.traits().alternates && m.Role != "tool" && m.Role == r.Messages[i-1].Role {
			return errors.New("conversation roles must alternate user/assistant/user/assistant")
		}
	}
	return checkPairs(r.Messages)
}

func (r Request) checkCallID(id string, p Profile) error {
	switch {
	case p == OpenAI && len(id) > 64, p == OpenAI && !r.responses && len(id) > 40:
		return fmt.Errorf("call id %s: string too long", id)
	case p == Anthropic && !toolName.MatchString(id):
		return fmt.Errorf("call id %s: string should match pattern '^[a-zA-Z0-9_-]+$'", id)
	}
	return nil
}

func (m Message) check() error {
	switch {
	case m.Role == "system":
		return errors.New("system message must be at the beginning")
	case !slices.Contains([]string{"user", "assistant", "tool"}, m.Role):
		return fmt.Errorf("%s is not one of ['system', 'assistant', 'user', 'tool']", m.Role)
	case m.Role == "assistant" && m.Text == "" && len(m.Calls) == 0:
		return errors.New("a message with role 'assistant' must not be empty")
	}
	for _, call := range m.Calls {
		var args fields
		if call.ID == "" || !toolName.MatchString(call.Name) {
			return errors.New("a tool call needs an id and a valid name")
		}
		if json.Unmarshal([]byte(call.Args), &args) != nil || args == nil {
			return errors.New(`the "function.arguments" parameter must be a JSON object`)
		}
	}
	return nil
}

// checkPairs demands one result for each call, before anything else is said.
func checkPairs(messages []Message) error {
	open := map[string]bool{}
	for _, m := range slices.Concat(messages, []Message{{Role: "assistant"}}) { // the reply comes last
		switch {
		case m.Role == "tool" && !open[m.CallID]:
			return fmt.Errorf("messages with role 'tool' must be a response to a preceding message with 'tool_calls': %q", m.CallID)
		case m.Role == "tool":
			delete(open, m.CallID)
		case len(open) > 0:
			return fmt.Errorf("an assistant message with 'tool_calls' must be followed by tool messages responding to each 'tool_call_id': %q", slices.Sorted(maps.Keys(open)))
		}
		for _, call := range m.Calls {
			if open[call.ID] {
				return fmt.Errorf("duplicate tool call id %q", call.ID)
			}
			open[call.ID] = true
		}
	}
	return nil
}
