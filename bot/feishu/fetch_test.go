package feishu

import (
	"bytes"
	"errors"
	"io"
	"testing"

	"daren/internal/chat"
	"daren/internal/fake"
	fakefeishu "daren/internal/fake/feishu"
)

func TestFileMentionedAfterwards(t *testing.T) {
	t.Parallel()
	r := listening(t, fakefeishu.Options{})
	content := bytes.Repeat([]byte(`{"code":1}`), 1<<14)
	posted := r.Say(fake.Message{Room: r.room, User: r.amy, FileName: "达人.csv", FileData: content})
	r.Say(fake.Message{Room: r.room, User: r.amy, Text: "导入", Mention: true, Quotes: posted})
	heard := r.heard()
	quoted, err := r.fetch(string(heard[1].Quotes))
	must(t, err)
	same(t, quoted, heard[0])
	file := quoted.Files[0]
	same(t, file.Name, "达人.csv")

	r.RevokeTokens()
	var got bytes.Buffer
	must(t, r.adapter.Download(t.Context(), file, &got))
	if !bytes.Equal(got.Bytes(), content) {
		t.Errorf("downloaded %d bytes, want the %d sent", got.Len(), len(content))
	}

	tooLarge := errors.New("too large")
	reader, full := io.Pipe()
	reader.CloseWithError(tooLarge)
	if err := r.adapter.Download(t.Context(), file, full); !errors.Is(err, tooLarge) {
		t.Errorf("got %v, want the writer's error", err)
	}

	r.Recall(r.room, string(quoted.ID))
	got.Reset()
	same(t, failure(r.adapter.Download(t.Context(), file, &got)), chat.Permanent)
	same(t, got.String(), "")
}

func TestFetchReadsTheBotsOwnPosts(t *testing.T) {
	t.Parallel()
	r := newRig(t, fakefeishu.Options{})
	body := chat.Body{{{Text: "报价：", Bold: true}, {Text: "2*3"}}, {{Text: " b"}}}
	for want, post := range map[string]chat.Post{
		"报价：2*3\n b": {Body: body},
		"找到达人 · 华为\n报价：2*3\n b\n英德法\n10万–50万粉\n1 Pixel_Otter (https://example.com/@pixel_1) · 英国 · 32.4万粉\n均播 8.4万\n示例数据源": {Body: body, Card: shortlist(1)},
	} {
		m, err := r.fetch(r.send(post).ID)
		must(t, err)
		same(t, m.Text, want)
	}
}

func TestFetchUnpacksABundle(t *testing.T) {
	eitherWay(t, func(t *testing.T, r *rig) {
		elsewhere := r.AddGroup("client", r.amy, r.bo)
		forward := func(room string, ids ...string) string {
			return r.SayRaw(fakefeishu.Raw{Room: room, Sender: r.amy, Type: "merge_forward", Content: "Merged and Forwarded Message", Forwards: ids})
		}
		id := forward(r.room,
			r.Say(fake.Message{Room: elsewhere, User: r.bo, Text: "加德国\n和法国"}),
			forward(elsewhere, r.Say(fake.Message{Room: elsewhere, User: r.amy, Text: "好"})),
			r.Say(fake.Message{Room: elsewhere, User: r.bo, FileName: "a.csv"}),
			r.Say(fake.Message{Room: elsewhere, User: r.bo, Text: "名单", FileName: "b.csv"}),
			r.SayRaw(fakefeishu.Raw{Room: elsewhere, Sender: r.bo, Type: "audio", Content: "{}"}),
		)
		m, err := r.fetch(id)
		must(t, err)
		same(t, m, chat.Message{
			ID: chat.MessageID(id), Room: chat.RoomID(r.room), Sender: chat.UserID(r.amy),
			Text: "Bo: 加德国\n和法国\nAmy: 好\nBo: [file a.csv]\nBo: 名单 [file b.csv]\nBo: [audio]",
		})
	})
}

func TestFetchRefuses(t *testing.T) {
	t.Parallel()
	r := listening(t, fakefeishu.Options{})
	recalled := r.say("oops")
	r.Recall(r.room, recalled)
	private := r.Say(fake.Message{Room: r.DM(r.bo), User: r.bo, Text: "private"})
	for _, id := range []string{recalled, private, "om_unknown", "../chats/" + r.room} {
		m, err := r.fetch(id)
		same(t, m, chat.Message{})
		same(t, failure(err), chat.Permanent)
	}
}

func TestAFileWithACaption(t *testing.T) {
	t.Parallel()
	r := listening(t, fakefeishu.Options{})
	r.Say(fake.Message{Room: r.room, User: r.amy, Text: "导入", Mention: true, FileName: "达人.csv", FileData: []byte("a,b")})
	m := r.heard()[0]
	if len(m.Files) != 1 || !m.Mentioned {
		t.Fatalf("heard %+v", m)
	}
	var got bytes.Buffer
	must(t, r.adapter.Download(t.Context(), m.Files[0], &got))
	same(t, []string{m.Text, m.Files[0].Name, got.String()}, []string{"导入", "达人.csv", "a,b"})

	const files = `"files":[{"file_key":"k1","file_name":"a.csv"},{"file_key":"k2","file_name":"all","is_folder":true},{"file_key":"k3","file_name":"b.csv"}]`
	for _, content := range []string{`{"title":"","content":[[]],` + files + `}`, `{"zh_cn":{"content":[[]],` + files + `}}`, `{"zh_cn":{"content":[[]]},` + files + `}`} {
		id := r.SayRaw(fakefeishu.Raw{Room: r.room, Sender: r.amy, Type: "post", Content: content})
		m := r.heard()[0]
		same(t, m.Files, []chat.File{{Name: "a.csv", Ref: id + "/k1"}, {Name: "b.csv", Ref: id + "/k3"}})
		same(t, m.Unreadable, false)
	}
}

func TestFetchReadsOtherAppsCards(t *testing.T) {
	t.Parallel()
	r := listening(t, fakefeishu.Options{})
	const header = `"header":{"title":{"tag":"plain_text","content":"审批"}}`
	for content, want := range map[string]string{
		`{` + header + `,"elements":[{"tag":"div","fields":[{"text":{"tag":"lark_md","content":"**预算** 5万"}}]},{"tag":"hr"}]}`: "审批\n预算 5万",
		`{"elements":[{"tag":"markdown","content":"预算 5万"}]}`:                                                                  "预算 5万",
		`{"schema":"2.0",` + header + `,"body":{"elements":[{"tag":"img","width":120},{"tag":"markdown","content":"预算 5万"}]}}`: "审批\n预算 5万",
		`{"title":"审批","elements":[[{"tag":"text","text":"预算 5万"}]]}`:                                                          "审批\n预算 5万",
	} {
		m, err := r.fetch(r.SayRaw(fakefeishu.Raw{Room: r.room, Sender: r.amy, Type: "interactive", Content: content}))
		must(t, err)
		same(t, m.Text, want)
	}
}
