package feishu

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"regexp"
	"runtime/pprof"
	"slices"
	"strings"
	"testing"
	"time"

	"daren/internal/chat"
	"daren/internal/fake"
	fakefeishu "daren/internal/fake/feishu"
)

func TestMessageContent(t *testing.T) {
	t.Parallel()
	r := listening(t, fakefeishu.Options{})
	const bot = fakefeishu.BotID
	tests := []struct {
		name, kind, content string
		mentions            []string
		want                chat.Message
	}{
		{"group talk", "text", `{"text":"预算 5000"}`, nil, chat.Message{Text: "预算 5000"}},
		{"mention", "text", `{"text":"@_user_1 ask @_user_2 now"}`, []string{bot, r.bo}, chat.Message{Text: "ask @Bo now", Mentioned: true}},
		{"bare mention", "text", `{"text":"@_user_1"}`, []string{bot}, chat.Message{Mentioned: true}},
		{"namesake", "text", `{"text":"@_user_1 hi"}`, []string{r.AddUser("Daren")}, chat.Message{Text: "@Daren hi"}},
		{"everyone", "text", `{"text":"@_all hi"}`, nil, chat.Message{Text: "@all hi"}},
		{"tenth mention", "text", `{"text":"@_user_1 @_user_10"}`, append(slices.Repeat([]string{r.amy}, 9), r.bo), chat.Message{Text: "@Amy @Bo"}},
		{"links", "text", `{"text":"[example.com/a](http://example.com/a) [her](https://example.com/b_(c)) [a@example.com](mailto:a@example.com) [1](2)"}`, nil,
			chat.Message{Text: "http://example.com/a her (https://example.com/b_(c)) a@example.com [1](2)"}},
		{"paragraphs", "text", `{"text":"<p>@_user_1 a</p><p>b</p>"}`, []string{bot}, chat.Message{Text: "a\nb", Mentioned: true}},
		{"typed tags", "text", `{"text":"use <p>a</p>"}`, nil, chat.Message{Text: "use <p>a</p>"}},
		{"pasted cells", "text", `{"text":"\tfans\nAmy\t5"}`, nil, chat.Message{Text: "\tfans\nAmy\t5"}},
		{"rich text", "post", `{"title":"Brief","content":[
			[{"tag":"at","user_id":"@_user_1","user_name":"Daren"},{"tag":"text","text":" see "},{"tag":"a","text":"https://example.com","href":"https://example.com"}],
			[{"tag":"media","image_key":"k"},{"tag":"emotion","emoji_type":"OK"}],[{"tag":"code_block","text":"a,b"}]]}`, []string{bot},
			chat.Message{Text: "Brief\nsee https://example.com\n[video][OK]\na,b", Mentioned: true}},
		{"rich text in a locale", "post", `{"en_us":{"content":[[{"tag":"text","text":"hi"}]]}}`, nil, chat.Message{Text: "hi"}},
		{"rich text as Markdown", "post", `{"content":[],"content_v2":[[{"tag":"md","text":"hi"}]]}`, nil, chat.Message{Text: "hi"}},
		{"only a picture, with no key", "post", `{"content":[[{"tag":"at","user_id":"@_user_1"}],[{"tag":"img"}]]}`, []string{bot}, chat.Message{Unreadable: true, Mentioned: true}},
		{"voice", "audio", `{"file_key":"k"}`, nil, chat.Message{Unreadable: true}},
		{"broken", "text", `{`, nil, chat.Message{Unreadable: true}},
		{"bundle", "merge_forward", `Merged and Forwarded Message`, nil, chat.Message{Bundle: true}},
		{"forwarded card", "interactive", `{"elements":[]}`, nil, chat.Message{Bundle: true}},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			id := r.SayRaw(fakefeishu.Raw{Room: r.room, Sender: r.amy, Type: tt.kind, Content: tt.content, Mentions: tt.mentions})
			tt.want.ID, tt.want.Room, tt.want.Sender = chat.MessageID(id), chat.RoomID(r.room), chat.UserID(r.amy)
			same(t, r.heard(), []chat.Message{tt.want})
		})
	}
}

func TestMessagePlace(t *testing.T) {
	t.Parallel()
	r := listening(t, fakefeishu.Options{})
	type place struct {
		Direct         bool
		Thread, Quotes string
	}
	before := time.Now().Truncate(time.Millisecond)
	topics := r.AddTopicGroup("topics", r.amy)
	r.Say(fake.Message{Room: r.DM(r.amy), User: r.amy, Text: "DM"})
	root := r.say("root")
	r.Say(fake.Message{Room: r.room, User: r.bo, Text: "quote", Quotes: root})
	r.Say(fake.Message{Room: r.room, User: r.bo, Text: "thread", Thread: root})
	topic := r.Say(fake.Message{Room: topics, User: r.amy, Text: "topic"})
	r.Say(fake.Message{Room: topics, User: r.amy, Text: "in the topic", Thread: topic})

	var got []place
	for _, m := range r.heard() {
		got = append(got, place{m.Direct, string(m.Thread), string(m.Quotes)})
		if m.Sent.Before(before) || m.Sent.After(time.Now()) {
			t.Errorf("%q was sent at %v", m.Text, m.Sent)
		}
	}
	same(t, got, []place{{Direct: true}, {}, {Quotes: root}, {Thread: root}, {Thread: topic}, {Thread: topic}})
}

func TestWhatIsNotForDarenIsAckedAndDropped(t *testing.T) {
	t.Parallel()
	r := listening(t, fakefeishu.Options{})
	r.SayRaw(fakefeishu.Raw{Room: r.room, Sender: "cli_other", Type: "text", Content: `{"text":"@_user_1 hi"}`, Mentions: []string{fakefeishu.BotID}})
	r.SayRaw(fakefeishu.Raw{Room: r.room, Sender: r.amy, Type: "text"})
	r.SayRaw(fakefeishu.Raw{Room: r.room, Sender: r.amy, Type: "system", Content: `{}`})
	r.Emit(messageEvent, []byte(`{"message":7}`))
	r.Emit("im.message.message_read_v1", []byte(`{}`))
	same(t, r.heard(), nil)
	same(t, r.Unacked(), 0)
}

func TestNotices(t *testing.T) {
	t.Parallel()
	r := listening(t, fakefeishu.Options{})
	id, room := r.say("oops"), chat.RoomID(r.room)
	r.Recall(r.room, id)
	r.Leave(r.room, r.bo)
	r.Join(r.room, r.bo)
	r.RemoveBot(r.room, r.amy)
	r.AddBot(r.room, r.amy)
	r.OpenDM(r.bo)

	got := take(r.inbox, &r.inbox.events)
	changed := chat.Event{Kind: chat.MembersChanged, Room: room}
	same(t, got, []chat.Event{
		{Kind: chat.Recalled, Room: room, Message: chat.MessageID(id)},
		changed, changed, changed,
		{Kind: chat.BotAdded, Room: room, User: chat.UserID(r.amy)},
		{Kind: chat.HomeOpened, Room: chat.RoomID(r.DM(r.bo)), User: chat.UserID(r.bo)},
	})
	if got[1].ID == got[2].ID {
		t.Errorf("two events share the id %q", got[1].ID)
	}
}

func TestMessageIsAckedOnlyOnceCommitted(t *testing.T) {
	t.Parallel()
	r := listening(t, fakefeishu.Options{})
	r.inbox.next(func() error { return errors.New("the disk is full") })
	id := r.say("hello")
	same(t, r.Unacked(), 1)

	retried := make(chan struct{})
	r.inbox.next(func() error { close(retried); return nil })
	r.Advance(15 * time.Second)
	<-retried
	r.Duplicate()
	got := r.heard()
	if len(got) != 2 || string(got[0].ID) != id || got[1].ID != got[0].ID {
		t.Errorf("got %+v, want message %s twice under one id", got, id)
	}
}

func TestListenOutlastsOutages(t *testing.T) {
	t.Parallel()
	r := newRig(t, fakefeishu.Options{})
	r.Fail(fakefeishu.BotInfo, fault(503, 1, "busy"))
	r.listen(r.adapter)
	r.say("before")
	r.Fail(fakefeishu.Discover, fault(503, 1, "busy"))
	r.DropConnections()
	r.say("after")
	same(t, len(r.heard()), 2)
}

func TestListenGivesUpOnWrongCredentials(t *testing.T) {
	t.Parallel()
	r := newRig(t, fakefeishu.Options{})
	r.Fail(fakefeishu.Discover, fault(200, 1000040351, "incorrect domain name"))
	if err := r.adapter.Listen(t.Context(), r.inbox); failure(err) != chat.Permanent || !strings.Contains(err.Error(), "base_url") {
		t.Errorf("on the wrong platform: %v", err)
	}

	wrong := New(Config{AppID: fakefeishu.AppID, AppSecret: "hunter2", BaseURL: r.URL}, slog.New(slog.DiscardHandler))
	if err := wrong.Listen(t.Context(), r.inbox); failure(err) != chat.Permanent || !strings.Contains(err.Error(), "app_secret") || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("with the wrong secret: %v", err)
	}
}

func TestListenSaysThatTheBotMustBePublished(t *testing.T) {
	t.Parallel()
	r := newRig(t, fakefeishu.Options{})
	r.DisableBot()
	if err := r.adapter.Listen(t.Context(), r.inbox); failure(err) != chat.Permanent || !strings.Contains(err.Error(), "/app/cli_fake/bot, then publish") {
		t.Errorf("got %v", err)
	}
}

func TestListenWaitsForASpareConnectionWithOneClient(t *testing.T) {
	t.Parallel()
	r := newRig(t, fakefeishu.Options{})
	for range 2 {
		r.Fail(fakefeishu.Discover, fault(200, 1000040350, "too many connections"))
	}
	label := rand.Text() // the adapter's goroutines inherit it
	pprof.Do(t.Context(), pprof.Labels("test", label), func(context.Context) { r.listen(r.adapter) })
	r.say("hello")
	same(t, len(r.heard()), 1)

	var profile strings.Builder
	must(t, pprof.Lookup("goroutine").WriteTo(&profile, 1))
	// Each client has a goroutine that sweeps its cache for ever. The profile counts like stacks together.
	sweepers := regexp.MustCompile(`(\d+) @.*\n# labels: .*` + label + `.*\n.*cache\.\(\*cron\)\.start`).FindStringSubmatch(profile.String())
	if sweepers == nil || sweepers[1] != "1" {
		t.Errorf("want one client, got %q", sweepers)
	}
}

func TestLogHoldsNoMessageOrSecret(t *testing.T) {
	t.Parallel()
	var log bytes.Buffer
	t.Cleanup(func() { // after Listen has stopped
		if got := log.String(); !strings.Contains(got, "connected") || strings.Contains(got, "marker") || strings.Contains(got, fakefeishu.AppSecret) {
			t.Errorf("log:\n%s", got)
		}
	})
	r := newRig(t, fakefeishu.Options{})
	r.listen(New(r.adapter.cfg, slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))))
	r.say("marker")
}

func TestAFirewallsPageDoesNotEndTheStart(t *testing.T) {
	t.Parallel()
	r := newRig(t, fakefeishu.Options{})
	r.Fail(fakefeishu.Token, fakefeishu.Fault{Refusal: fakefeishu.Refusal{Status: 403, Msg: "<h1>Blocked</h1>", Page: true}})
	r.listen(r.adapter)
	r.say("hello")
	same(t, len(r.heard()), 1)
}

func TestARefusedReconnectionIsTriedAgain(t *testing.T) {
	t.Parallel()
	r := listening(t, fakefeishu.Options{})
	r.say("before")
	r.Fail(fakefeishu.Discover, fault(200, 1000040345, "system busy"))
	r.DropConnections()
	r.say("after")
	same(t, r.heard()[0].Text, "before")
	same(t, r.Calls()[fakefeishu.Discover], 3)
}
