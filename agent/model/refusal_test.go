package model

import (
	"encoding/json"
	"strings"
	"testing"

	fake "daren/internal/fake/model"
)

// The other tests lean on the fake's strictness. These break its rules through the real client.

func tolerant(t *testing.T, server, preset fake.Profile, edits ...func(*Config)) *talk {
	t.Helper()
	return startOn(t, fake.Start(t, fake.As(server), fake.Tolerant()), preset, edits...)
}

func (k *talk) refused(r Request, kind Kind, want string) {
	k.t.Helper()
	if _, err := k.client.Complete(k.t.Context(), r); KindOf(err) != kind || !strings.Contains(err.Error(), want) {
		k.t.Errorf("got %v, want %s: %q", err, kind, want)
	}
}

func TestBadHistoriesAreRefused(t *testing.T) {
	user, result := Message{Role: User, Text: "hi"}, Message{Role: ToolResult, CallID: "a"}
	call := Message{Role: Assistant, Calls: []Call{{ID: "a", Name: "status"}}}
	for _, c := range []struct {
		want    string
		history []Message
	}{
		{"must be followed by tool messages", []Message{user, call}},
		{"must be followed by tool messages", []Message{user, call, user, result}},
		{"must be a response", []Message{user, result}},
		{"must be a response", []Message{user, call, result, result}},
		{"must be a response", []Message{user, call, {Role: ToolResult, CallID: "b"}}},
		{"needs an id", []Message{user, {Role: Assistant, Calls: []Call{{Name: "status"}}}}},
		{"at the beginning", []Message{{Role: "system", Text: "again"}, user}},
		{"developer is not one of", []Message{{Role: "developer", Text: "x"}, user}},
		{"at least one user message", nil},
	} {
		for _, f := range formats() {
			k := tolerant(t, f.profile, f.profile, f.edits...)
			k.history = nil
			k.add(c.history...)
			k.refused(k.request(), Rejected, c.want)
		}
	}
}

func TestTamperedRepliesAreRefused(t *testing.T) {
	for _, c := range []struct {
		profile        fake.Profile
		api            API
		old, new, want string
	}{
		{fake.Generic, Chat, `,"content":"ok"`, ``, "missing field `content`"},
		{fake.Generic, Chat, `"content":"好"`, `"content":""`, "must not be empty"},
		{fake.Generic, Chat, `"type":"function"`, `"type":""`, "type must be 'function'"},
		{fake.Generic, Chat, `"arguments":"{}"`, `"arguments":""`, "must be a JSON object"},
		{fake.Generic, Chat, `"content":"好"`, `"reasoning_content":"","content":"好"`, "supplied: reasoning_content"},
		{fake.DeepSeek, Chat, `"reasoning_content":"private-thought:deepseek:reasoning_content",`, ``, "must be passed back"},
		{fake.DeepSeek, Chat, `:deepseek:`, `:kimi:`, "not made by this provider"},
		{fake.Kimi, Chat, `"reasoning_content":"private-thought:kimi:reasoning_content",`, ``, "reasoning_content is missing"},
		{fake.Gemini, Chat, `"extra_content"`, `"lost"`, "missing a thought_signature"},
		{fake.Gemini, Chat, `:signature`, `:other`, "corrupted thought signature"},
		{fake.OpenAI, Responses, `"id":"rs_1"`, `"id":"rs_9"`, "could not be verified"},
		{fake.OpenAI, Responses, `"id":"fc_1_1"`, `"id":"fc_9_1"`, "without its required 'reasoning' item"},
		{fake.OpenAI, Responses, `"phase"`, `"lost"`, "lost its phase"},
	} {
		k := tolerant(t, c.profile, c.profile, func(config *Config) { config.API = c.api })
		k.step(fake.Call("status", `{}`))
		k.step(fake.Say("好"))
		k.add(Message{Role: User, Text: "a later turn"})
		for i, w := range k.history {
			k.history[i].JSON = []byte(strings.Replace(string(w.JSON), c.old, c.new, 1))
		}
		k.refused(k.request(), Rejected, c.want)
	}
}

func TestBadSettingsAreRefused(t *testing.T) {
	for _, c := range []struct {
		server, preset fake.Profile
		edit           func(*Config)
		kind           Kind
		want           string
	}{
		{fake.Generic, "", func(c *Config) { c.APIKey = "" }, BadKey, "incorrect API key"},
		{fake.Generic, "", func(c *Config) { c.APIKey = "stale" }, BadKey, "provided: [hidden]"},
		{fake.Generic, "", func(c *Config) { c.Name = "other" }, Rejected, "does not exist"},
		{fake.Generic, "", func(c *Config) { c.BaseURL += "/v1" }, Rejected, "no route"},
		{fake.OpenAI, "", once, Rejected, "set reasoning_effort to 'none'"},
		{fake.OpenAI, "", func(c *Config) { c.Effort, c.MaxOutputTokens = "none", 9 }, Rejected, "'max_tokens' is not supported"},
		{fake.OpenAI, fake.GLM, func(c *Config) { c.Thinking = new(true) }, Rejected, "supplied: thinking"},
		{fake.Kimi, fake.Kimi, func(c *Config) { c.Temperature = new(0.0) }, Rejected, "only 1 is allowed"},
		{fake.Qwen, "", once, Rejected, "enable_thinking must be set to false"},
	} {
		k := tolerant(t, c.server, c.preset, c.edit)
		k.refused(k.request(), c.kind, c.want)
	}
	k := tolerant(t, fake.VLLM, "")
	k.add(Message{Role: User, Text: "again"})
	k.refused(k.request(), Rejected, "must alternate")
}

func TestBadToolsAreRefused(t *testing.T) {
	property := func(schema string) []Tool {
		return []Tool{{Name: "f", Schema: json.RawMessage(`{"type":"object","properties":{"a":` + schema + `}}`)}}
	}
	for _, tools := range [][]Tool{
		{{Name: "a.b"}}, {{Name: "f"}, {Name: "f"}},
		property(`true`), property(`{}`), property(`{"type":["string","integer"]}`), property(`{"type":"array"}`),
		property(`{"type":"array","items":{"$ref":"#"}}`), property(`{"type":"string","oneOf":[]}`), property(`{"type":"integer","enum":[1]}`),
	} {
		for _, f := range formats() {
			k := tolerant(t, f.profile, f.profile, f.edits...)
			k.refused(Request{Prefix: k.client.Prefix(system, tools), History: k.history}, Rejected, "invalid")
		}
	}
}

// The client never writes these, so its encoded prefix is altered.
func TestBadPrefixesAreRefused(t *testing.T) {
	altered := func(k *talk, old, replacement string) Request {
		r, e := k.request(), k.client.endpoints[0]
		r.Prefix.heads[e] = []byte(strings.Replace(string(r.Prefix.heads[e]), old, replacement, 1))
		return r
	}
	k := tolerant(t, fake.DeepSeek, fake.DeepSeek)
	k.refused(altered(k, `{`, `{"stream_options":{},`), Rejected, "only allowed when 'stream' is enabled")
	k.refused(altered(k, `{`, `{"tool_choice":"required",`), Rejected, "does not support this tool_choice")
	k.refused(altered(k, `"parameters":`, `"parameters":null,"x":`), Rejected, "must be an object schema")

	k = tolerant(t, fake.OpenAI, fake.OpenAI, responses)
	k.refused(altered(k, `"name":"search"`, `"function":{"name":"search"}`), Rejected, "'tools[0].name'")
	k.Queue(fake.Call("search", `{"limit":3}`))
	reply, _ := k.client.Complete(t.Context(), altered(k, `,"strict":false`, ``))
	same(t, "calls without strict", said(reply.Message), []string{`search{"limit":3,"query":""}`})
}
