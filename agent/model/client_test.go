package model

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	fake "daren/internal/fake/model"
)

// converse holds two turns, with a call and a reply that the harness wrote between them.
func converse(k *talk) {
	k.step(fake.Say("我查一下").Call("search", `{"query":"数码 <3>"}`).Call("status", `{}`))
	k.step(fake.Say("找到 3 位"))
	k.add(
		Message{Role: User, Text: "继续"},
		Message{Role: Assistant, Calls: []Call{{ID: "own", Name: "status"}}},
		Message{Role: ToolResult, CallID: "own"},
		Message{Role: Assistant},
		Message{Role: User, Text: "再找"},
	)
}

func TestReasoningAndPrefixSurviveARestart(t *testing.T) {
	for _, f := range providers() {
		for _, stream := range []bool{false, true} {
			t.Run(fmt.Sprint(f.name, " stream=", stream), func(t *testing.T) {
				k := start(t, f.profile, f.edits...)
				if stream {
					k = start(t, f.profile, append(f.edits, streaming)...)
				}
				converse(k)
				stored, err := json.Marshal(k.history)
				if k.history = nil; err != nil || json.Unmarshal(stored, &k.history) != nil {
					t.Fatal("the history cannot be stored", err)
				}
				k.connect(k.client.endpoints[0].Config, nil)
				reply := k.step(fake.Say("好"))

				requests := k.Requests()
				for i, r := range requests[1:] {
					same(t, "cached tokens", r.Cached, requests[i].Tokens)
				}
				last, want := k.lastRequest(), Usage{Reported: true, Output: 1}
				if want.Input = last.Tokens; f.profile != fake.Anthropic {
					want.Cached = last.Cached
				}
				same(t, "usage", reply.Usage, want)
				same(t, "system", last.System, system)
				same(t, "tools", last.ToolNames(), []string{"search", "status"})
				reasons := !slices.Contains([]string{"generic", "openai", "anthropic"}, f.name)
				same(t, "reasoning sent back", bytes.Contains(last.Body, []byte(fake.Thought)), reasons)
			})
		}
	}
}

func TestDecodeGivesTheReplyWithoutItsReasoning(t *testing.T) {
	each(t, providers(), func(t *testing.T, k *talk) {
		reply := k.step(fake.Say("<think>"+fake.Thought+"</think>我查一下").Call("search", `{"query":"a"}`))
		m, err := Decode(reply.Wire)
		same(t, "error", err, nil)
		same(t, "decoded", m, reply.Message)
		same(t, "text", m.Text, "我查一下")
		same(t, "model", reply.Model, fake.Name)
	})
}

func TestAModelThatDoesNotReasonIsAskedForNoReasoning(t *testing.T) {
	for _, name := range []string{"gpt-4.1-mini", "ft:gpt-4o-2024-08-06:agency::1"} {
		k := startOn(t, fake.Start(t, fake.As(fake.OpenAI), fake.Named(name)), fake.OpenAI, responses, func(c *Config) { c.Name = name })
		converse(k)
		same(t, "reply", k.step(fake.Say("好")).Text, "好")
	}
}

// withoutIDs is for messages that the fake has taken, and so found paired.
func withoutIDs(messages []fake.Message) []fake.Message {
	messages = slices.Clone(messages)
	for i := range messages {
		m := &messages[i]
		m.CallID, m.Calls = "", slices.Clone(m.Calls)
		for j := range m.Calls {
			m.Calls[j].ID = ""
		}
	}
	return messages
}

// The fake refuses foreign reasoning, the lack of its own provider's placeholders, and some forms of id.
func TestHistoryMovesBetweenAnyTwoProviders(t *testing.T) {
	each(t, providers(), func(t *testing.T, from *talk) {
		converse(from)
		from.step(fake.Say("好"))
		each(t, providers(), func(t *testing.T, to *talk) {
			to.history = slices.Clone(from.history[:len(from.history)-1])
			to.step(fake.Say("好"))
			same(t, "messages", withoutIDs(to.lastRequest().Messages), withoutIDs(from.lastRequest().Messages))
		})
	})
}

// A fallback's calls are in its own dialect, and their results in the primary's.
func TestAFallbacksCallIDsGoOnlyToIt(t *testing.T) {
	k, spare := start(t, fake.Anthropic), fake.Start(t, fake.As(fake.Kimi))
	k.connect(configFor(k.Server, fake.Anthropic), new(configFor(spare, fake.Kimi)))
	spare.Queue(fake.Call("search", `{}`).Call("status", `{}`), fake.Call("status", `{}`))
	own := k.step(fake.NoCredit()).Calls[1].ID
	k.step(fake.NoCredit())
	same(t, "the id that the fallback got back", spare.Requests()[1].Last().CallID, own)

	k.step(fake.Call("status", `{}`))
	before := k.lastRequest()
	k.step(fake.Say("好"))
	same(t, "cached tokens", k.lastRequest().Cached, before.Tokens)
}

func TestAGatewayGetsBackOnlyItsOwnReasoning(t *testing.T) {
	for _, behind := range []fake.Profile{fake.DeepSeek, fake.Gemini} {
		k := startOn(t, fake.Start(t, fake.As(behind)), "")
		k.step(fake.Call("status", `{}`))
		k.step(fake.Say("好")) // refused, had the state been dropped

		k.Server = fake.Start(t)
		other := configFor(k.Server, "")
		other.BaseURL = strings.Replace(other.BaseURL, "127.0.0.1", "localhost", 1)
		k.connect(other, nil)
		k.add(Message{Role: User, Text: "继续"})
		k.step(fake.Say("好"))
		same(t, "reasoning sent", bytes.Contains(k.lastRequest().Body, []byte(fake.Thought)), false)
	}
}

func TestHistoryIsSentAsStored(t *testing.T) {
	k := start(t, fake.Generic)
	k.history[0].JSON = []byte(`{ "content": "\u0068i",  "role": "user" }`)
	k.Queue(fake.Say("hello"))
	_, err := k.client.Complete(t.Context(), Request{Prefix: k.client.Prefix("", nil), History: k.history, CacheKey: "k"})
	same(t, "error", err, nil)
	same(t, "body", string(k.lastRequest().Body), `{"model":"fake-model","messages":[{ "content": "\u0068i",  "role": "user" }]}`)
}

func TestAnyTextArrivesAsWritten(t *testing.T) {
	each(t, formats(), func(t *testing.T, k *talk) {
		texts := rapid.String()
		for seed := range 20 {
			text := texts.Example(seed) + strings.Repeat(`"}\`, seed*seed*40)
			m := Message{Role: User, Text: text}
			k.history = []Wire{k.client.Encode(m)}
			k.step(fake.Say("ok"))
			same(t, "sent", k.lastRequest().Last().Text, text)
			decoded, _ := Decode(k.history[0])
			same(t, "decoded", decoded, m)
		}
	})
}

func TestLocalTemplatesGetAlternatingRoles(t *testing.T) {
	k := start(t, fake.LlamaCpp)
	k.add(Message{Role: User, Text: `"two"`}, Message{Role: User}, Message{Role: User, Text: "four"},
		Message{Role: Assistant, Text: "a"}, Message{Role: Assistant, Text: "b"}, Message{Role: User, Text: "go"})
	k.step(fake.Say("ok"))
	same(t, "messages", k.lastRequest().Messages, []fake.Message{
		{Role: "user", Text: "找数码达人\n\n\"two\"\n\n\n\nfour"}, {Role: "assistant", Text: "a\n\nb"}, {Role: "user", Text: "go"},
	})
}

func TestGeneratedSchemasAreMadePortable(t *testing.T) {
	k := start(t, fake.Gemini)
	k.Queue(fake.Say("ok"))
	prefix := k.client.Prefix(system, []Tool{{Name: "f", Schema: json.RawMessage(`{"type":"object","properties":{
		"a":{"type":["null","array"],"items":{"type":["string","null"]}},
		"b":{"description":"d","anyOf":[{"type":"integer"},{"type":"null"}]}}}`)}})
	_, err := k.client.Complete(t.Context(), Request{Prefix: prefix, History: k.history})
	same(t, "error", err, nil)
	same(t, "schema", string(k.lastRequest().Tools[0].Schema),
		`{"properties":{"a":{"items":{"type":"string"},"type":"array"},"b":{"description":"d","type":"integer"}},"type":"object"}`)
}

func TestACallersMistakeIsNamedAndNotSent(t *testing.T) {
	k, other := start(t, fake.OpenAI, responses), start(t, fake.Generic)
	good := k.request().Prefix
	for want, r := range map[string]Request{
		"schema of tool f":                 {Prefix: k.client.Prefix("", []Tool{{Name: "f", Schema: json.RawMessage(`[`)}})},
		"another model's client":           other.request(),
		`history entry 0: unknown dialect`: {Prefix: good, History: []Wire{{}}},
		"decode openai/responses message":  {Prefix: good, History: []Wire{{Dialect: "openai/responses"}}},
	} {
		if _, err := k.client.Complete(t.Context(), r); err == nil || !strings.Contains(err.Error(), want) || KindOf(err) != "" {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCost(t *testing.T) {
	const answer = `{"choices":[{"message":{"content":"hi"}}],"usage":{"prompt_tokens":3000000,"completion_tokens":500000,"cached_tokens":2000000}}`
	for want, prices := range map[float64]Prices{7: {2, new(0.5), 8}, 10: {Input: 2, Output: 8}, 0: {}} {
		k := start(t, fake.Generic, func(c *Config) { c.Prices = prices })
		same(t, "cost", k.step(fake.Fail(200, answer)).Usage.Cost, want)
	}
}

func TestConversationsShareAClient(t *testing.T) {
	k := start(t, fake.Qwen)
	k.Respond(func(r fake.Request) fake.Step { return fake.Say(r.Last().Text) })
	prefix := k.request().Prefix
	var all sync.WaitGroup
	for i := range 16 {
		all.Go(func() {
			m := Message{Role: User, Text: fmt.Sprint("conversation ", i)}
			reply, err := k.client.Complete(t.Context(), Request{Prefix: prefix, History: []Wire{k.client.Encode(m)}})
			same(t, "error", err, nil)
			same(t, "reply", reply.Text, m.Text)
		})
	}
	all.Wait()
}

func TestAServerThatDropsThePrefixIsReportedOnce(t *testing.T) {
	k := start(t, fake.LlamaCpp)
	var logged strings.Builder
	k.client.log = slog.New(slog.NewTextHandler(&logged, nil))
	r := Request{Prefix: k.client.Prefix(strings.Repeat(system, 300), catalogue()), History: k.history}
	skimmed := fake.Fail(200, `{"choices":[{"message":{"content":"hi"}}],"usage":{"prompt_tokens":26}}`)
	k.Queue(fake.Say("hi"), skimmed, skimmed)
	for _, want := range []int{0, 1, 1} {
		_, err := k.client.Complete(t.Context(), r)
		same(t, "error", err, nil)
		same(t, "warnings", strings.Count(logged.String(), "only part of the request"), want)
	}
}
