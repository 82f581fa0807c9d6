package slack

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"daren/internal/chat"
)

func FuzzMessage(f *testing.F) {
	f.Add(`{"text":"<@UBOT> a &amp; <https://a.example|a> <#C1|team> <!here> <mailto:a@b.example>"}`)
	f.Add(`{"blocks":[{"type":"rich_text","elements":[{"type":"rich_text_list","style":"ordered","indent":1,"offset":2,"elements":[` +
		`{"type":"rich_text_section","elements":[{"type":"user","user_id":"U2"},{"type":"emoji","name":"x","unicode":"1f44d-1f3fb"},{"type":"channel","channel_id":"C1"}]}]}]}]}`)
	f.Add(`{"attachments":[{"is_share":true,"is_msg_unfurl":true,"text":"<@UBOT>"},{"blocks":[{"type":"table","rows":[[{"type":"raw_text","text":"a"},null]]}]}]}`)
	f.Add(`{"blocks":[{"type":"rich_text","elements":[{"type":"rich_text_list","indent":-1,"elements":[{"type":"text","text":"a"}]}]}]}`)
	f.Add(`{"blocks":[{"type":"rich_text","elements":[{"type":"rich_text_list","indent":9999999,"elements":[{"type":"text","text":"a"}]}]}]}`)
	f.Fuzz(func(t *testing.T, raw string) {
		var m message
		if lenient(json.Unmarshal([]byte(raw), &m)) != nil {
			return
		}
		r := reader{me: "UBOT", name: func(chat.UserID) string { return "someone" }}
		text := r.message(m)
		if !utf8.ValidString(text) || len(text) > 100*len(raw) {
			t.Fatalf("%d bytes read as %d: %.200q", len(raw), len(text), text)
		}
		if r.mentioned && !strings.Contains(raw, "UBOT") && !strings.Contains(raw, `\u`) {
			t.Fatalf("it mentions the bot: %q", text)
		}
	})
}
