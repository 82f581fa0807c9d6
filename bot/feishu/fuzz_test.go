package feishu

import (
	"testing"
	"unicode/utf8"

	"daren/internal/chat"
)

func FuzzContent(f *testing.F) {
	f.Add(`{"text":"@_user_1 找 @_user_2 [主页](https://b.example) <p>a</p>"}`)
	f.Add(`{"zh_cn":{"title":"t","content":[[{"tag":"at","user_id":"@_user_1"},{"tag":"a","text":"a","href":"https://a.example"},{"tag":"img","image_key":"k"}]]}}`)
	f.Add(`{"schema":"2.0","header":{"title":{"content":"t"}},"body":{"elements":[{"tag":"markdown","content":"**a** &#42;"}]}}`)
	f.Add(`{"file_key":"k","file_name":"a.csv","image_key":"i"}`)
	r := newReader("ou_bot", []mention{{Key: "@_user_2", ID: "ou_2", Name: "Daren"}})
	f.Fuzz(func(t *testing.T, content string) {
		for _, kind := range []string{typeText, typePost, typeCard, typeFile, typeImage} {
			var m chat.Message
			r.read(&m, kind, content)
			if m.Mentioned || !utf8.ValidString(m.Text) || m.Unreadable && m.Files != nil {
				t.Fatalf("a %s that does not mention the bot reads as %+v", kind, m)
			}
		}
	})
}
