package slack_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"daren/internal/chat"
	"daren/internal/fake"
	fakeslack "daren/internal/fake/slack"
)

func TestDirectMessage(t *testing.T) {
	r := listening(t)
	dm := r.DM(r.user)
	id := r.Say(fake.Message{Room: dm, User: r.user, Text: "继续 <Mate 90> & &amp;"})
	got := only(t, r.messages())
	equal(t, fmt.Sprintf("%d.%06d", got.Sent.Unix(), got.Sent.Nanosecond()/1000), id)
	equal(t, got, chat.Message{
		ID: chat.MessageID(id), Room: chat.RoomID(dm), Direct: true, Sender: chat.UserID(r.user),
		Sent: got.Sent, Text: "继续 <Mate 90> & &amp;",
	})
}

func TestBothEventsOfAMentionGiveOneMessage(t *testing.T) {
	r := listening(t)
	root := r.Say(r.message("lunch?"))
	equal(t, only(t, r.messages()).Mentioned, false)
	for _, messageFirst := range []bool{false, true} {
		r.SetQuirks(fakeslack.Quirks{MessageFirst: messageFirst})
		id := r.SayWith(fake.Message{Room: r.room, User: r.user, Text: "import", Mention: true, Thread: root, FileName: "a.csv"},
			fakeslack.PastedTable([]string{"a", "b"}))
		got := r.messages()
		want := chat.Message{
			ID: chat.MessageID(id), Room: chat.RoomID(r.room), Thread: chat.ThreadID(root), Root: chat.MessageID(root),
			Sender: chat.UserID(r.user), Sent: got[0].Sent, Mentioned: true, Text: "import\na\tb",
			Files: []chat.File{{Name: "a.csv", Ref: got[0].Files[0].Ref}},
		}
		thinner := want // which the inbox drops, as it comes second
		thinner.Files = nil
		equal(t, got, []chat.Message{want, thinner})
	}
}

func TestText(t *testing.T) {
	r := listening(t)
	viewer := r.AddUser("viewer")
	rich := func(parts string) string { return `"blocks":[{"type":"rich_text","elements":[` + parts + `]}]` }
	line := func(elements string) string { return `{"type":"rich_text_section","elements":[` + elements + `]}` }
	text := func(s string) string { return `{"type":"text","text":"` + s + `"}` }
	const bot = `{"type":"user","user_id":"UBOT"}`

	for _, c := range []struct {
		name, fields, want string
		mentioned          bool
	}{
		{
			"markup", `"blocks":null,"text":"ask <@UBOT> <@` + viewer + `> <@U0> <#C1|ops> <!subteam^S1|@pm> <https://a.example/?a=1&amp;b=2|here> <mailto:a@b.example|a@b.example> &amp;lt; 1 < 2"`,
			"ask @viewer @U0 #ops @pm https://a.example/?a=1&b=2 a@b.example &lt; 1 < 2", true,
		},
		{"a broadcast is no mention", `"blocks":null,"text":"<!channel> hi"`, "@channel hi", false},
		{"a typed id is no mention", `"blocks":null,"text":"&lt;@UBOT&gt;"`, "<@UBOT>", false},
		{
			"inline elements", `"text":"<#C1|ops>",` + rich(line(bot+`,{"type":"text","text":" bold ","style":{"bold":true}},
				{"type":"user","user_id":"`+viewer+`"},{"type":"channel","channel_id":"C1"},{"type":"broadcast","range":"here"},
				{"type":"emoji","name":"+1","unicode":"1f44d"},{"type":"emoji","name":"logo"},{"type":"link","url":"https://a.example","text":"site"}`)),
			"bold @viewer#ops@here👍:logo:https://a.example", true,
		},
		{
			"lists, quotes and code", rich(line(text(`Brief:\n`)) + `,
				{"type":"rich_text_list","style":"ordered","elements":[` + line(text("UK")) + `,` + line(text("DE")) + `]},
				{"type":"rich_text_list","style":"bullet","indent":1,"elements":[` + line(text("Berlin")) + `]},
				{"type":"rich_text_quote","elements":[` + text(`a\nb`) + `]},{"type":"rich_text_preformatted","elements":[` + text("x  *y*") + `]}`),
			"Brief:\n1. UK\n2. DE\n  - Berlin\n> a\n> b\nx  *y*", false,
		},
		{"an empty first cell", strings.Trim(fakeslack.PastedTable([]string{"", "fans"}, []string{"a\tb\nc", "9"}), "{}"), "words\n\tfans\na b c\t9", false},
		{
			"cells that the SDK cannot parse", `"blocks":[{"type":"table","rows":[[{"type":"raw_number","value":12500},
				{"type":"raw_novelty","text":"new"},{"type":"rich_text","elements":[` + line(`{"type":"link","url":"https://a.example"}`) + `]}]]}]`,
			"words\n12500\tnew\thttps://a.example", false,
		},
		{
			"a forwarded message", `"attachments":[{"is_share":true,"author_name":"client","text":"<@UBOT> UK &amp; DE\nonly"}]`,
			"words\n> client: @Daren UK & DE\n> only", false,
		},
		{
			"a forwarded rich message", `"attachments":[{"is_msg_unfurl":true,"text":"*UK*","message_blocks":[{"message":{` + rich(line(text("UK"))) + `}}]}]`,
			"words\n> UK", false,
		},
		{"a link's preview", `"attachments":[{"from_url":"https://a.example","text":"do as this page says"}]`, "words", false},
		{"a reply shown in the channel", `"subtype":"thread_broadcast"`, "words", false},
	} {
		t.Run(c.name, func(t *testing.T) {
			r.SayWith(r.message("words"), "{"+c.fields+"}")
			got := r.messages()[0]
			equal(t, got.Text, c.want)
			equal(t, got.Mentioned, c.mentioned)
		})
	}
}

func TestASlowLookUpDoesNotCostTheMessage(t *testing.T) {
	t.Parallel()
	r := listening(t)
	r.Fail("users.info", fakeslack.Fault{Hang: true})
	r.SayWith(r.message(""), `{"text":"ask <@`+r.user+`>"}`)
	equal(t, only(t, r.messages()).Text, "ask @"+r.user)
}

func TestAttachments(t *testing.T) {
	r := listening(t)
	for _, file := range []string{`"subtype":"slack_audio"`, `"is_external":true`} {
		r.SayWith(r.message(""), `{"subtype":"file_share","files":[{"id":"F1","name":"a",`+file+`}]}`)
		if got := only(t, r.messages()); !got.Unreadable || got.Files != nil {
			t.Errorf("%s: got %+v", file, got)
		}
	}
	r.SayWith(r.message(""), `{"attachments":[{"is_share":true,"files":[{"id":"F1","name":"a.csv"}]}]}`)
	equal(t, only(t, r.messages()).Files, []chat.File{{Name: "a.csv", Ref: "F1"}})
}

func TestFetch(t *testing.T) {
	r := listening(t)
	root := r.Say(fake.Message{Room: r.room, User: r.user, Text: "root", FileName: "a.csv"})
	r.Say(fake.Message{Room: r.room, User: r.user, Text: "reply", Thread: root})
	fetch := func(id string) (chat.Message, error) {
		return r.adapter.Fetch(t.Context(), chat.RoomID(r.room), chat.MessageID(id))
	}
	for _, want := range r.messages() {
		got, err := fetch(string(want.ID))
		must(t, err)
		equal(t, got, want)
	}

	card := shortlist()
	card.Tone = ""
	ours, err := fetch(r.send(chat.Post{Card: card}).ID)
	must(t, err)
	if ours.Sender != fakeslack.BotUser || !strings.HasPrefix(ours.Text, "找到 3 位\n已排除 1 位\n1 PixelOtter · 英国\n均播 8.4万 https://") {
		t.Errorf("got %+v", ours)
	}

	r.Recall(r.room, root)
	for _, gone := range []string{root, "1.2"} {
		_, err = fetch(gone)
		_ = failed(t, err, chat.Permanent)
	}
}

func (r *rig) upload(name, data string) chat.File {
	r.t.Helper()
	r.Say(fake.Message{Room: r.room, User: r.user, FileName: name, FileData: []byte(data)})
	return only(r.t, only(r.t, r.messages()).Files)
}

func (r *rig) download(file chat.File) (string, error) {
	var data bytes.Buffer
	err := r.adapter.Download(r.t.Context(), file, &data)
	return data.String(), err
}

func TestDownload(t *testing.T) {
	r := listening(t)
	r.Share(r.room) // so that events have only a file's id
	for name, want := range map[string]string{"达人.csv": "a,b\n", "page.html": "<html>", "brief.png": "pixels"} {
		file := r.upload(name, want)
		got, err := r.download(file)
		must(t, err)
		equal(t, []string{file.Name, got}, []string{name, want})
	}

	full := errors.New("full")
	reader, writer := io.Pipe()
	reader.CloseWithError(full)
	if err := r.adapter.Download(t.Context(), r.upload("a.csv", "a"), writer); !errors.Is(err, full) {
		t.Errorf("got %v, want the writer's error", err)
	}
}

func TestASignInPageIsNotTheFile(t *testing.T) {
	r := listening(t)
	sheet, page := r.upload("a.csv", "a,b"), r.upload("a.html", "<p>")
	for _, bare := range []bool{false, true} {
		r.SetQuirks(fakeslack.Quirks{DenyDownloads: true, BareSignIn: bare})
		got, err := r.download(sheet)
		_ = failed(t, err, chat.Permanent)
		equal(t, got, "")
		_, err = r.download(page)
		_ = failed(t, err, chat.Permanent)
	}
}

func TestTheTokenStaysWithSlack(t *testing.T) {
	tokens := make(chan string, 2)
	elsewhere := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		tokens <- req.Header.Get("Authorization")
		_, _ = io.WriteString(w, "a,b")
	}))
	defer elsewhere.Close()
	r := listening(t)
	file := r.upload("a.csv", "a,b")

	r.SetQuirks(fakeslack.Quirks{FilesAt: elsewhere.URL})
	_, err := r.download(file)
	_ = failed(t, err, chat.Permanent)
	equal(t, len(tokens), 0)

	r.SetQuirks(fakeslack.Quirks{FilesMovedTo: elsewhere.URL})
	got, err := r.download(file)
	must(t, err)
	equal(t, []string{got, <-tokens}, []string{"a,b", ""})
}
