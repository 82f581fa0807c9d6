package model

import (
	"testing"

	fake "daren/internal/fake/model"
)

func TestQuirksChangeNothing(t *testing.T) {
	quirks := map[string]fake.Quirk{
		"none":                   0,
		"no index":               fake.NoIndex,
		"index always 0":         fake.ZeroIndex,
		"index from 1":           fake.IndexFrom1,
		"blank fields":           fake.BlankFields,
		"no id":                  fake.NoID,
		"same id":                fake.SameID,
		"no id and no index":     fake.NoID | fake.NoIndex | fake.WholeCalls,
		"same id and same index": fake.SameID | fake.ZeroIndex | fake.WholeCalls,
		"interleaved":            fake.Interleaved,
		"arguments as an object": fake.ObjectArgs,
		"split characters":       fake.ByteByByte,
		"CRLF":                   fake.CRLF,
		"no space":               fake.NoSpace,
		"keep-alives":            fake.KeepAlives,
		"plain JSON":             fake.IgnoreStream,
		"no usage":               fake.NoUsage,
	}
	forms := append(formats(), form{"gemini stream", fake.Gemini, []func(*Config){streaming}})
	for name, quirk := range quirks {
		t.Run(name, func(t *testing.T) {
			each(t, forms, func(t *testing.T, k *talk) {
				for range 2 { // the second request replays the first reply
					reply := k.step(fake.Say("我查一下").Call("search", `{"query":"数码"}`).Call("search", `{"limit":20}`).With(quirk))
					same(t, "text", reply.Text, "我查一下")
					same(t, "calls", said(reply.Message), []string{`search{"query":"数码"}`, `search{"limit":20}`})
					same(t, "usage reported", reply.Usage.Reported, quirk != fake.NoUsage)
				}
			})
		})
	}
}

func TestCallsAreFlaggedAndNeverPoisonTheHistory(t *testing.T) {
	for name, c := range map[string]struct {
		step fake.Step
		want []string
	}{
		"no arguments":       {fake.Call("status", ``).Call("status", `null`), []string{`status{}`, `status{}`}},
		"cut short":          {fake.Call("search", `{"query":"数`), []string{`search{} broken`}},
		"glued":              {fake.Call("search", `{"limit":1}{"limit":2}`), []string{`search{} broken`}},
		"not an object":      {fake.Call("search", `["a"]`), []string{`search{} broken`}},
		"out of tokens":      {fake.Call("status", `{}`).Call("search", `{"query":"a"}`).Finish("length"), []string{`status{}`, `search{} broken`}},
		"cut before any":     {fake.Call("search", ``).Finish("length"), []string{`search{} broken`}},
		"impossible name":    {fake.Call("搜索 达人", `{"a":1}`), []string{`invalid_tool_name{} broken`}},
		"unknown tool":       {fake.Call("fly", `{}`), []string{`fly{}`}},
		"wrong arguments":    {fake.Call("search", `{"query":7,"limit":null,"x":1}`), []string{`search{"query":7,"limit":null,"x":1}`}},
		"the same one twice": {fake.Call("status", `{}`).Call("status", `{}`), []string{`status{}`, `status{}`}},
	} {
		t.Run(name, func(t *testing.T) {
			each(t, formats(), func(t *testing.T, k *talk) {
				reply := k.step(c.step)
				same(t, "calls", said(reply.Message), c.want)
				k.step(fake.Say("好"))
				for i, call := range k.lastRequest().Messages[1].Calls {
					same(t, "replayed", call, fake.ToolCall{ID: reply.Calls[i].ID, Name: reply.Calls[i].Name, Args: string(reply.Calls[i].Args)})
				}
			})
		})
	}
}

// These are for the loop to judge.
func TestRepeatsAndClaimsPassThrough(t *testing.T) {
	k := start(t, fake.Generic)
	k.Respond(func(fake.Request) fake.Step { return fake.Call("status", `{}`).With(fake.SameID) })
	for range 3 {
		same(t, "calls", said(k.step().Message), []string{`status{}`})
	}
	same(t, "claim", k.step(fake.Say("已保存").With(fake.NoFinish)).Message, Message{Role: Assistant, Text: "已保存"})
}

func TestThoughtsAreStripped(t *testing.T) {
	each(t, formats(), func(t *testing.T, k *talk) {
		for _, text := range []string{
			"<think>hm</think>\n\n你好", "hm\n</think>你好", "你<think>a</think>好<think>b</think>", "你好<think>never closed",
		} {
			same(t, text, k.step(fake.Say(text)).Text, "你好")
			k.add(Message{Role: User, Text: "again"})
		}
	})
}

func TestContentMayBePartsOrARefusal(t *testing.T) {
	for _, message := range []string{
		`{"content":[{"type":"thinking","text":"hm"},{"type":"text","text":"No."}]}`, `{"content":null,"refusal":"No."}`,
	} {
		k := start(t, fake.Generic)
		same(t, message, k.step(fake.Fail(200, `{"choices":[{"message":`+message+`}]}`)).Text, "No.")
	}
}

func TestAnUnusableReplyIsAskedForOnceMore(t *testing.T) {
	for name, step := range map[string]fake.Step{
		"empty":           fake.Say(""),
		"only thoughts":   fake.Say("<think>hm</think> "),
		"cut off":         fake.Say("找到 3").Finish("length"),
		"leaked call":     fake.Say(`<tool_call>{"name":"status"}</tool_call>`),
		"as bare JSON":    fake.Say("{\n\"name\": \"status\",\n\"arguments\": {}\n}"),
		"as Python":       fake.Say(`{'name': 'status', 'arguments': {}}`),
		"the catalogue":   fake.Say(`<tools>{'name': 'status', 'description': 'Show'}`),
		"as Llama's":      fake.Say(`On it. {"name": "status", "parameters": {}}`),
		"as Qwen's":       fake.Say(`<function=status></function>`),
		"as Kimi's":       fake.Say(`<|tool_call_begin|>functions.status:0`),
		"as DeepSeek's":   fake.Say(`<｜tool▁calls▁begin｜>status`),
		"as Mistral's":    fake.Say(`[TOOL_CALLS]status[ARGS]{}`),
		"leaked DSML":     fake.Say(`好的<｜DSML｜function_calls>`),
		"leaked, doubled": fake.Say(`<｜｜DSML｜｜invoke name="status">`),
		"leaked, ASCII":   fake.Say(`<|DSML|invoke name="status">`),
		"a web page":      fake.Fail(200, "<html>Welcome</html>"),
	} {
		t.Run(name, func(t *testing.T) {
			each(t, formats(), func(t *testing.T, k *talk) {
				_, err := k.try(step, step)
				same(t, "kind", KindOf(err), BadReply)
				same(t, "text", k.step(step, fake.Say("好")).Text, "好")
			})
		})
	}
}

func TestFinishReasons(t *testing.T) {
	for reason, want := range map[string]Kind{
		"content_filter": Moderation, "sensitive": Moderation, "model_context_window_exceeded": Overflow,
		"network_error": Unavailable, "insufficient_system_resource": Unavailable, "something_new": BadReply,
		"content_filter: PROHIBITED_CONTENT": Moderation, "function_call_filter: MALFORMED_FUNCTION_CALL": BadReply, "eos": "",
	} {
		each(t, formats()[:2], func(t *testing.T, k *talk) {
			k.Respond(func(fake.Request) fake.Step { return fake.Call("status", `{}`).Finish(reason) })
			_, err := k.try()
			same(t, reason, KindOf(err), want)
		})
	}
	for reason, want := range map[string]Kind{"content_filter": Moderation, "context_length_exceeded": Overflow, "server_error": Unavailable} {
		each(t, formats()[2:], func(t *testing.T, k *talk) {
			k.Respond(func(fake.Request) fake.Step { return fake.Call("status", `{}`).Finish(reason) })
			_, err := k.try()
			same(t, reason, KindOf(err), want)
		})
	}
}

func TestAReplyThatUsedEveryTokenIsCutOff(t *testing.T) {
	k := start(t, fake.OpenAI, responses, func(c *Config) { c.MaxOutputTokens = 5 })
	same(t, "calls", said(k.step(fake.Call("search", `{"query":"a long one"}`)).Message), []string{`search{} broken`})
	same(t, "text", k.step(fake.Say("ok")).Text, "ok")
}
