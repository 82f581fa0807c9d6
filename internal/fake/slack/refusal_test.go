package slack_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"daren/internal/fake"
	"daren/internal/fake/slack"
)

func TestRefusesCalls(t *testing.T) {
	r := newRig(t)
	r.RateLimits(false)
	archived, unjoined := r.AddGroup("old"), r.AddGroup("other")
	r.Archive(archived)
	r.Leave(unjoined, slack.BotUser)
	ours := r.post(args{"blocks": rich(`{"type":"text","text":"a"}`)}).TS
	theirs := r.Type(fake.Message{Room: r.room, User: r.user, Text: "hi"})
	view := func(blocks string) string { return `{"type":"home","blocks":` + blocks + `}` }

	for _, c := range []struct {
		name, method string
		args         args
		want         string
	}{
		{"unknown method", "chat.shout", nil, "unknown_method"},
		{"method not modelled", "chat.startStream", nil, "unknown_method"},
		{"no token", "auth.test", args{"token": ""}, "not_authed"},
		{"wrong token", "auth.test", args{"token": "xoxb-other"}, "invalid_auth"},
		{"bot token for a socket", "apps.connections.open", nil, "not_allowed_token_type"},
		{"app token elsewhere", "auth.test", args{"token": slack.AppToken}, "not_allowed_token_type"},
		{"unknown channel", "chat.postMessage", args{"channel": "C0", "text": "a"}, "channel_not_found"},
		{"archived channel", "chat.postMessage", args{"channel": archived, "text": "a"}, "is_archived"},
		{"unjoined channel", "chat.postMessage", args{"channel": unjoined, "text": "a"}, "not_in_channel"},
		{"history of an unjoined channel", "conversations.history", args{"channel": unjoined}, "not_in_channel"},
		{"info of an unknown channel", "conversations.info", args{"channel": "C0"}, "channel_not_found"},
		{"no content", "chat.postMessage", args{"blocks": "[]"}, "no_text"},
		{"markdown with text", "chat.postMessage", args{"text": "a", "markdown_text": "b"}, "markdown_text_conflict"},
		{"markdown with blocks", "chat.postMessage", args{"blocks": "[]", "markdown_text": "b"}, "markdown_text_conflict"},
		{"text too long", "chat.postMessage", args{"text": xs(40_001)}, "msg_too_long"},
		{"blocks that are not JSON", "chat.postMessage", args{"blocks": "[{"}, "invalid_blocks_format"},
		{"blocks too long in all", "chat.postMessage", args{"blocks": list(4, `{"type":"section","text":`+plain(xs(3000))+`}`)}, "msg_blocks_too_long"},
		{"metadata without a payload", "chat.postMessage", args{"text": "a", "metadata": `{"event_type":"a"}`}, "invalid_metadata_format"},
		{"update of a missing message", "chat.update", args{"ts": "1.2", "text": "a"}, "message_not_found"},
		{"update of a person's message", "chat.update", args{"ts": theirs, "text": "a"}, "cant_update_message"},
		{"update over 4,000 bytes", "chat.update", args{"ts": ours, "text": strings.Repeat("达", 1334)}, "msg_too_long"},
		{"update of rich text to other blocks", "chat.update", args{"ts": ours, "blocks": section(plain("a"))}, "block_mismatch"},
		{"unknown thread", "conversations.replies", args{"ts": "1.2"}, "thread_not_found"},
		{"limit over 1,000", "conversations.history", args{"limit": "1001"}, "invalid_limit"},
		{"bad cursor", "conversations.members", args{"cursor": "x"}, "invalid_cursor"},
		{"unknown user", "users.info", args{"user": "U0"}, "user_not_found"},
		{"DM with an unknown user", "conversations.open", args{"users": "U0"}, "user_not_found"},
		{"unknown file", "files.info", args{"file": "F0"}, "file_not_found"},
		{"stale hash", "views.publish", args{"user_id": r.user, "view": view("[]"), "hash": "7"}, "hash_conflict"},
		{"101 blocks at home", "views.publish", args{"user_id": r.user, "view": view(list(101, `{"type":"divider"}`))}, "invalid_arguments"},
		{"view over 250 kB", "views.publish", args{"user_id": r.user, "view": view(list(90, `{"type":"section","text":`+plain(xs(3000))+`}`))}, "view_too_large"},
	} {
		if got := r.call(c.method, c.args); got.OK || got.Error != c.want {
			t.Errorf("%s: got %q, want %s", c.name, got.Error, c.want)
		}
	}
	if posts := r.Posts(r.room); len(posts) != 1 || posts[0].Edits != 0 {
		t.Errorf("a refused call took effect: %+v", posts)
	}
}

func TestEachLimitIsExact(t *testing.T) {
	r := newRig(t)
	r.RateLimits(false)
	label := `"text":` + plain("a")
	for name, c := range map[string]struct {
		limit  int
		blocks func(n int) string
	}{
		"blocks":       {50, func(n int) string { return list(n, `{"type":"divider"}`) }},
		"section text": {3000, func(n int) string { return section(plain(strings.Repeat("达", n))) }},
		"fields":       {10, func(n int) string { return `[{"type":"section","fields":` + list(n, plain("a")) + `}]` }},
		"field":        {2000, func(n int) string { return `[{"type":"section","fields":[` + plain(xs(n)) + `]}]` }},
		"header":       {150, func(n int) string { return `[{"type":"header","text":` + plain(xs(n)) + `}]` }},
		"context":      {10, func(n int) string { return `[{"type":"context","elements":` + list(n, plain("a")) + `}]` }},
		"actions":      {25, func(n int) string { return actions(list(n, `{"type":"button",`+label+`}`)) }},
		"block_id":     {255, func(n int) string { return `[{"type":"divider","block_id":"` + xs(n) + `"}]` }},
		"action_id":    {255, func(n int) string { return button(label + `,"action_id":"` + xs(n) + `"`) }},
		"button label": {75, func(n int) string { return button(`"text":` + plain(xs(n))) }},
		"button value": {2000, func(n int) string { return button(label + `,"value":"` + xs(n) + `"`) }},
		"button url":   {3000, func(n int) string { return button(label + `,"url":"` + xs(n) + `"`) }},
		"checkboxes":   {10, func(n int) string { return boxes(`"options":` + list(n, option("a", "v#"))) }},
		"option text":  {75, func(n int) string { return boxes(`"options":[` + option(xs(n), "v") + `]`) }},
		"option value": {75, func(n int) string { return boxes(`"options":[` + option("a", xs(n)) + `]`) }},
		"option description": {75, func(n int) string {
			return boxes(`"options":[{` + label + `,"value":"v","description":` + plain(xs(n)) + `}]`)
		}},
	} {
		at, over := r.post(args{"blocks": c.blocks(c.limit)}), r.post(args{"blocks": c.blocks(c.limit + 1)})
		if !at.OK || over.Error != "invalid_blocks" {
			t.Errorf("%s: at the limit %q, over it %q", name, at.Error, over.Error)
		}
	}
}

func TestRefusesInvalidBlocks(t *testing.T) {
	r := newRig(t)
	one := `"options":[` + option("a", "v") + `]`
	for reason, blocks := range map[string]string{
		`unsupported type "banner"`:          `[{"type":"banner"}]`,
		`unsupported type "alert"`:           `[{"type":"alert"}]`,
		`unsupported type "markdown"`:        `[{"type":"markdown","text":"# a"}]`,
		`unsupported type "slider"`:          actions(`[{"type":"slider"}]`),
		`unsupported type "sparkle"`:         rich(`{"type":"sparkle"}`),
		`unknown field "rows"`:               `[{"type":"table","rows":[[null]]}]`,
		`unknown field "column_settings"`:    `[{"type":"table","column_settings":[{"align":""}]}]`,
		"length of text is 0, not 1 to 3000": section(plain("")),
		"length of text is 0, not 1 to 4000": rich(`{"type":"text","text":""}`),
		"missing text object":                `[{"type":"section"}]`,
		`block_id "a" is used twice`:         list(2, `{"type":"divider","block_id":"a"}`),
		`action_id "a" is used twice`:        actions(list(2, `{"type":"button","action_id":"a","text":`+plain("a")+`}`)),
		"must be plain_text":                 button(`"text":{"type":"mrkdwn","text":"a"}`),
		"unknown button style":               button(`"style":"default","text":` + plain("a")),
		"emoji is not allowed":               section(`{"type":"mrkdwn","text":"a","emoji":false}`),
		"number of initial_options is 0":     boxes(one + `,"initial_options":[]`),
		"matches no option":                  boxes(one + `,"initial_options":[` + option("b", "v") + `]`),
	} {
		got := r.post(args{"blocks": blocks})
		if refusals := r.Refusals(); got.Error != "invalid_blocks" || !strings.Contains(refusals[len(refusals)-1], reason) {
			t.Errorf("%s: got %q after %q", reason, got.Error, refusals)
		}
	}
}

func TestGrantsOnlyWhatTheManifestAsks(t *testing.T) {
	r := newRig(t)
	r.Install(manifest)
	for method, scope := range map[string]string{
		"chat.postMessage": "chat:write", "chat.update": "chat:write", "files.info": "files:read",
		"users.info": "users:read", "users.list": "users:read", "conversations.open": "im:write",
		"conversations.info": "channels:read", "conversations.members": "channels:read",
		"conversations.history": "channels:history", "conversations.replies": "channels:history",
	} {
		if got := r.call(method, nil); got.Error != "missing_scope" || got.Needed != scope {
			t.Errorf("%s: got %q for %q, want %s missing", method, got.Error, got.Needed, scope)
		}
	}
	if got := r.call("views.publish", nil); got.Error != "not_enabled" {
		t.Errorf("a home tab that is off: got %q", got.Error)
	}
	sock := r.dial()
	r.Type(fake.Message{Room: r.room, User: r.user, Text: "not subscribed"})
	want := r.Type(fake.Message{Room: r.room, User: r.user, Mention: true})
	if got := sock.read().Payload.Event; got.Type != "app_mention" || got.TS != want {
		t.Errorf("got %+v, want only the mention", got)
	}
}

func TestRateLimits(t *testing.T) {
	r := newRig(t)
	for name, c := range map[string]struct {
		allowed int
		wait    string
		call    func() answer
	}{
		"posts to a room": {5, "1", func() answer { return r.post(nil) }},
		"tier 2":          {20, "3", func() answer { return r.call("users.list", nil) }},
		"tier 3":          {50, "2", func() answer { return r.call("conversations.info", nil) }},
		"tier 4":          {100, "1", func() answer { return r.call("conversations.members", nil) }},
	} {
		r.Advance(time.Minute)
		for i := range c.allowed {
			if got := c.call(); !got.OK {
				t.Fatalf("%s: call %d got %q", name, i+1, got.Error)
			}
		}
		got := c.call()
		if got.status != http.StatusTooManyRequests || got.Error != "ratelimited" || got.header.Get("Retry-After") != c.wait {
			t.Errorf("%s: one too many got %+v", name, got)
		}
		r.RateLimits(false)
		off := c.call()
		r.RateLimits(true)
		r.Advance(3 * time.Second)
		if later := c.call(); !off.OK || !later.OK {
			t.Errorf("%s: with limits off %q, after the wait %q", name, off.Error, later.Error)
		}
	}
}

func TestRefusesAnEleventhSocket(t *testing.T) {
	r := newRig(t)
	for i := 1; i <= 10; i++ {
		if hello := r.dial().first; hello.Type != "hello" || hello.Connections != i {
			t.Fatalf("socket %d got %+v", i, hello)
		}
	}
	if got := r.dial().first; got.Reason != "too_many_websockets" {
		t.Errorf("got %+v", got)
	}
}

func TestDownloadWithoutAccessGivesASignInPage(t *testing.T) {
	r := newRig(t)
	sock := r.dial()
	r.Type(fake.Message{Room: r.room, User: r.user, FileName: "a.csv", FileData: []byte("a,b")})
	address := r.call("files.info", args{"file": sock.read().Payload.Event.Files[0].ID}).File.URL
	if _, body := r.download(address, slack.BotToken); body != "a,b" {
		t.Fatalf("with access: got %q", body)
	}
	signIn := func(name, token string, wantRedir bool) {
		final, body := r.download(address, token)
		if !strings.HasPrefix(body, "<!DOCTYPE html>") || final.Query().Has("redir") != wantRedir {
			t.Errorf("%s: got %q from %s", name, body, final)
		}
	}
	signIn("no token", "", true)
	r.Install(manifest)
	signIn("no scope", slack.BotToken, true)
	r.SetQuirks(slack.Quirks{BareSignIn: true})
	signIn("bare redirect", slack.BotToken, false)
}
