package model

import (
	"crypto/rand"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
)

var (
	toolName = regexp.MustCompile(`^[a-zA-Z0-9_-]{1,64}$`)
	// A call that the server did not parse shows by its model's markers, or as bare JSON.
	leakedCall = regexp.MustCompile(`</?(tool_call|tools)>|</?[|｜]+(DSML[|｜]|tool[_▁]call|python_tag)|<function=|\[TOOL_CALLS\]|` +
		`\{\s*["']name["']:\s*["'][\w-]+["'],\s*["'](arguments|parameters)["']:`)
)

// vet makes a model's message safe to run, show and replay, or refuses it.
// Cut says that the model ran out of output tokens.
func vet(m Message, cut bool) (Message, error) {
	m.Role, m.Text = Assistant, withoutThoughts(m.Text)
	switch {
	case leakedCall.MatchString(m.Text):
		return Message{}, badReply("a tool call came as text; a local server needs its tool-call parser turned on")
	case len(m.Calls) == 0 && cut:
		return Message{}, badReply("the reply was cut off; max_output_tokens or the server's context is too small")
	case len(m.Calls) == 0 && m.Text == "":
		return Message{}, badReply("the reply was empty")
	}
	for i := range m.Calls {
		call := &m.Calls[i]
		if call.ID == "" || slices.ContainsFunc(m.Calls[:i], func(c Call) bool { return c.ID == call.ID }) {
			call.ID = "call_" + rand.Text()
		}
		var whole bool
		call.Args, whole = objectOrEmpty(call.Args)
		// Some servers close cut-off arguments themselves, so valid JSON proves nothing.
		call.Broken = !whole || (cut && i == len(m.Calls)-1)
		if !toolName.MatchString(call.Name) {
			call.Name, call.Broken = "invalid_tool_name", true
		}
		if call.Broken {
			call.Args = json.RawMessage("{}")
		}
	}
	return m, nil
}

// objectOrEmpty returns args if it is one JSON object, and otherwise {}.
// No arguments at all are whole: that is how a tool without any gets called.
func objectOrEmpty(args json.RawMessage) (object json.RawMessage, whole bool) {
	text := strings.TrimSpace(string(args))
	if strings.HasPrefix(text, "{") && json.Valid(args) {
		return args, true
	}
	return json.RawMessage("{}"), text == "" || text == "null"
}

// withoutThoughts removes <think> blocks. A chat template may have written the
// opening tag itself, and a cut-off block has no closing one.
func withoutThoughts(text string) string {
	const opening, closing = "<think>", "</think>"
	var kept strings.Builder
	for {
		before, after, closed := strings.Cut(text, closing)
		said, _, opened := strings.Cut(before, opening)
		if opened || !closed {
			kept.WriteString(said)
		}
		if !closed {
			return strings.TrimSpace(kept.String())
		}
		text = after
	}
}
