package model

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	fake "daren/internal/fake/model"
	"daren/internal/fault"
	"daren/internal/text"
)

func once(c *Config) { c.Retries = new(0) }

func TestFailuresAreClassified(t *testing.T) {
	for name, c := range map[string]struct {
		step     fake.Step
		kind     Kind
		attempts int
		detail   string
	}{
		"quota":          {fake.NoCredit(), NoCredit, 1, "exceeded your current quota"},
		"balance":        {fake.Fail(429, `{"error":{"code":"credit_balance_exhausted"}}`), NoCredit, 1, "credit_balance"},
		"Kimi quota":     {fake.Fail(429, `{"error":{"message":"suspended","type":"exceeded_current_quota_error"}}`), NoCredit, 1, "suspended"},
		"GLM balance":    {fake.Fail(429, `{"error":{"code":"1113","message":"余额不足"}}`), NoCredit, 1, "余额不足"},
		"Qwen free tier": {fake.Fail(403, `{"error":{"code":"AllocationQuota.FreeTierOnly"}}`), NoCredit, 1, "FreeTierOnly"},
		"Qwen rate":      {fake.Fail(429, `{"error":{"code":"insufficient_quota","message":"see error-code#token-limit"}}`), Unavailable, 3, "token-limit"},
		"GLM overflow":   {fake.Fail(400, `{"error":{"code":"1261","message":"Prompt 超长"}}`), Overflow, 1, "超长"},
		"402":            {fake.Fail(402, ``), NoCredit, 1, "Payment Required"},
		"401":            {fake.BadKey(), BadKey, 1, "HTTP 401"},
		"Gemini key":     {fake.Fail(400, `[{"error":{"code":400,"message":"API key not valid."}}]`), BadKey, 1, ": API key not valid."},
		"Qwen content":   {fake.Moderated(), Moderation, 1, "inappropriate"},
		"DeepSeek risk":  {fake.Fail(400, `{"error":{"message":"Content Exists Risk","code":null}}`), Moderation, 1, "Risk"},
		"GLM content":    {fake.Fail(400, `{"error":{"code":1301,"message":"敏感内容"}}`), Moderation, 1, "敏感内容"},
		"overflow code":  {fake.Overflow(), Overflow, 1, "too long"},
		"overflow, 500":  {fake.Fail(500, `{"error":{"message":"full","type":"exceed_context_size_error"}}`), Overflow, 1, "full"},
		"token rate":     {fake.Busy(), Unavailable, 3, "too many tokens"},
		"GLM overload":   {fake.Fail(429, `{"error":{"code":"1305","message":"busy"}}`), Unavailable, 3, "busy"},
		"500, flat":      {fake.Fail(500, `{"object":"error","message":"oops"}`), Unavailable, 3, ": oops"},
		"503":            {fake.Fail(503, `{"error":"loading"}`), Unavailable, 3, ": loading"},
		"HTML 502":       {fake.Fail(502, "<html>\n<h1>Bad Gateway</h1>"+strings.Repeat("x", 9000)), Unavailable, 3, "Bad Gateway"},
		"told not to":    {fake.Down(), Unavailable, 1, "overloaded"},
		"told to":        {fake.Fail(400, `blip`).Header("X-Should-Retry", "true"), Rejected, 3, "blip"},
		"a long wait":    {fake.Busy().Header("Retry-After", "1e300"), Unavailable, 1, "Rate limit"},
		"plain 422":      {fake.Fail(422, "missing field `content`"), Rejected, 1, "missing field"},
		"a redirect":     {fake.Fail(307, "").Header("Location", "/elsewhere"), Rejected, 1, "Redirect"},
		"error in a 200": {fake.Fail(200, `{"error":{"message":"upstream"}}`), Unavailable, 3, "upstream"},
		"credit, 200":    {fake.Fail(200, `{"error":{"code":"insufficient_quota"}}`), NoCredit, 1, "quota"},
		"disconnect":     {fake.Call("status", `{}`).With(fake.Disconnect), Unavailable, 3, ""},
	} {
		t.Run(name, func(t *testing.T) {
			each(t, formats(), func(t *testing.T, k *talk) {
				k.Respond(func(fake.Request) fake.Step { return c.step })
				_, err := k.try()
				same(t, "kind", KindOf(err), c.kind)
				same(t, "attempts", len(k.Requests()), c.attempts)
				if err == nil || !strings.Contains(err.Error(), c.detail) || len(err.Error()) > 500 {
					t.Errorf("got %v, want a short error with %q", err, c.detail)
				}
			})
		})
	}
}

func TestNoChoicesIsRetried(t *testing.T) {
	k := start(t, fake.Generic)
	same(t, "text", k.step(fake.Fail(200, `{"choices":[]}`), fake.Say("好")).Text, "好")
}

func TestEachProvidersOverflowIsRecognised(t *testing.T) {
	for _, f := range providers() {
		k := startOn(t, fake.Start(t, fake.As(f.profile), fake.ContextLimit(10)), f.profile, f.edits...)
		_, err := k.try()
		same(t, f.name, KindOf(err), Overflow)
	}
}

func TestABrokenStreamYieldsNothing(t *testing.T) {
	call := fake.Say("我查一下").Call("search", `{"query":"数码"}`)
	for name, c := range map[string]struct {
		step fake.Step
		want string
	}{
		"error first":     {call.Interrupt(`{"error":{"message":"boom"}}`), "unavailable: boom"},
		"another first":   {call.Interrupt(`{"id":"1","error":{"message":"boom"}}`), "unavailable: boom"},
		"after a space":   {call.Interrupt(`{ "error":{"message":"boom"}}`), "unavailable: boom"},
		"as a string":     {call.Interrupt(`{"error":"boom"}`), "unavailable: boom"},
		"after a comment": {call.Interrupt(`{"error":{"message":"boom"}}`).With(fake.KeepAlives), "unavailable: boom"},
		"overflow":        {call.Interrupt(`{"error":{"type":"exceed_context_size_error","message":"full"}}`), "overflow: full"},
		"half an event":   {call.Interrupt(`{"choices":[`), "unreadable stream event"},
		"no finish":       {call.With(fake.NoFinish), "ended before the reply did"},
	} {
		t.Run(name, func(t *testing.T) {
			each(t, []form{formats()[1], formats()[3]}, func(t *testing.T, k *talk) {
				k.Respond(func(fake.Request) fake.Step { return c.step })
				reply, err := k.try()
				same(t, "reply", reply, Reply{})
				if err == nil || !strings.Contains(err.Error(), c.want) {
					t.Errorf("got %v, want %q", err, c.want)
				}
			})
		})
	}
	_, err := start(t, fake.OpenAI, responses, streaming).try(call.Interrupt(`{"type":"error","code":"insufficient_quota","message":"no"}`))
	same(t, "an error event", KindOf(err), NoCredit)
}

func TestAStallEnds(t *testing.T) {
	each(t, formats(), func(t *testing.T, k *talk) {
		config := k.client.endpoints[0].Config
		config.Timeout, config.Retries = 60*time.Millisecond, new(0)
		k.connect(config, nil)
		_, err := k.try(fake.Say("我查一下").With(fake.Stall))
		same(t, "kind", KindOf(err), Unavailable)
	})
}

func TestRetryAfterIsHonoured(t *testing.T) {
	limited := fake.Fail(429, `{}`)
	for want, step := range map[time.Duration]fake.Step{
		7 * time.Second:         limited.Header("Retry-After", "7"),
		1500 * time.Millisecond: limited.Header("Retry-After", "1.5"),
		20 * time.Millisecond:   limited.Header("Retry-After", "1").Header("Retry-After-Ms", "20"),
		30 * time.Second:        limited.Header("Date", "Mon, 02 Jan 2006 15:04:05 GMT").Header("Retry-After", "Mon, 02 Jan 2006 15:04:35 GMT"),
	} {
		each(t, formats(), func(t *testing.T, k *talk) {
			k.step(step, fake.Say("好"))
			same(t, "waits", k.waits, []time.Duration{want})
			same(t, "retried body", k.lastRequest().Body, k.Requests()[0].Body)
		})
	}

	k := start(t, fake.Generic)
	k.step(limited, limited.Header("Retry-After", "soon"), fake.Say("好"))
	if w := k.waits; len(w) != 2 || (w[0]-time.Second/2).Abs() > time.Second/7 || (w[1]-time.Second).Abs() > time.Second/3 {
		t.Errorf("backed off for %v, want about 0.5 s and 1 s", w)
	}
}

func TestCancellingIsNotAFailure(t *testing.T) {
	k := start(t, fake.Generic)
	k.connect(configFor(k.Server, ""), new(configFor(fake.Start(t), ""))) // the fallback must hear nothing
	step, gate := fake.Hold(fake.Say("late"))
	k.Queue(step)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	done := make(chan error)
	go func() {
		_, err := k.client.Complete(ctx, k.request())
		done <- err
	}()
	<-gate.Reached()
	cancel()
	if err := <-done; !errors.Is(err, context.Canceled) || KindOf(err) != "" {
		t.Errorf("got %v", err)
	}
	if err := sleep(ctx, time.Hour); !errors.Is(err, context.Canceled) {
		t.Errorf("a wait ended with %v", err)
	}
}

func TestFallback(t *testing.T) {
	k, spare := start(t, fake.DeepSeek), fake.Start(t, fake.As(fake.OpenAI), fake.Named("spare"))
	fallback := configFor(spare, fake.OpenAI)
	fallback.Name, fallback.API = "spare", Responses
	k.connect(configFor(k.Server, fake.DeepSeek), &fallback)
	k.step(fake.Call("status", `{}`))

	for _, failure := range []fake.Step{fake.Down(), fake.NoCredit(), fake.BadKey(), fake.Fail(404, "no such model")} {
		spare.Queue(fake.Call("search", `{}`))
		same(t, "answered by", k.step(failure).Model, "spare")
	}
	for want, failure := range map[Kind]fake.Step{Moderation: fake.Moderated(), Overflow: fake.Overflow()} {
		_, err := k.try(failure)
		same(t, "kind, with the fallback unasked", KindOf(err), want)
	}
	spare.Queue(fake.Down())
	_, err := k.try(fake.NoCredit())
	same(t, "kind when both fail", KindOf(err), NoCredit)
	same(t, "answered after recovery by", k.step(fake.Say("好")).Model, fake.Name)
}

func TestAHungPrimaryIsPassedOverForAWhile(t *testing.T) {
	k, spare := start(t, fake.Generic), fake.Start(t)
	k.connect(configFor(k.Server, ""), new(configFor(spare, "")))
	now := time.Unix(1e9, 0)
	k.client.now = func() time.Time { return now }
	hang, _ := fake.Hold(fake.Say("late"))
	k.Respond(func(fake.Request) fake.Step { return hang })
	spare.Queue(fake.Say("spare"), fake.Say("spare again"), fake.Down())

	k.client.endpoints[0].Timeout = 20 * time.Millisecond
	same(t, "after the timeout", k.step().Text, "spare")
	k.client.endpoints[0].Timeout = time.Minute
	k.Respond(func(fake.Request) fake.Step { return fake.Say("primary") })
	same(t, "soon after", k.step().Text, "spare again")
	same(t, "when the fallback fails", k.step().Text, "primary")
	now = now.Add(benchTime)
	same(t, "later", k.step().Text, "primary")
}

func TestErrorsHoldNoSecret(t *testing.T) {
	k := start(t, fake.Generic, once, func(c *Config) { c.Headers = map[string]string{"X-Token": "gateway-secret"} })
	_, err := k.try(fake.Fail(401, "neither "+fake.Key+" nor gateway-secret will do"))
	same(t, "error", err.Error(), "model fake-model: bad_key: HTTP 401: neither [hidden] nor [hidden] will do")
	same(t, "header", k.lastRequest().Header.Get("X-Token"), "gateway-secret")
}

func TestEachKindHasItsOwnWords(t *testing.T) {
	for _, lang := range []text.Lang{text.ZH, text.EN} {
		heard := map[string]bool{fault.Say(errors.New("internal"), lang): true}
		for _, kind := range []Kind{NoCredit, BadKey, Moderation, Overflow, Unavailable, BadReply, Rejected} {
			words := fault.Say(fmt.Errorf("turn: %w", &Error{Kind: kind, Detail: "upstream detail"}), lang)
			if heard[words] || strings.HasPrefix(words, "model.") || strings.Contains(words, "upstream") {
				t.Errorf("%s in %s: %q", kind, lang, words)
			}
			heard[words] = true
		}
	}
}
