package slack_test

import (
	"errors"
	"log/slog"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp/cmpopts"

	"daren/bot/slack"
	"daren/internal/chat"
	"daren/internal/fake"
	fakeslack "daren/internal/fake/slack"
)

func TestAcksOnlyWhatTheInboxTook(t *testing.T) {
	r := newRig(t)
	var tries atomic.Int32
	r.in.before = func(chat.Message) error {
		if tries.Add(1) == 1 {
			return errors.New("disk full")
		}
		return nil
	}
	r.listen()
	r.Type(r.message("first"))
	r.Say(r.message("second"))
	equal(t, only(t, r.messages()).Text, "second")
	r.AwaitUnacked(1)

	r.Retry()
	r.AwaitUnacked(0)
	equal(t, only(t, r.messages()).Text, "first")
}

func TestASlowRoomKeepsItsOrderAndHoldsUpNoOther(t *testing.T) {
	r := newRig(t)
	release := make(chan struct{})
	r.in.before = func(m chat.Message) error {
		if m.Text == "0" {
			select {
			case <-release:
			case <-t.Context().Done():
			}
		}
		return nil
	}
	r.listen()
	var want, got []string
	for i := range 200 { // more than the SDK's queues hold
		want = append(want, strconv.Itoa(i))
		r.Type(r.message(want[i]))
	}
	r.Say(fake.Message{Room: r.DM(r.user), User: r.user, Text: "elsewhere"})
	equal(t, only(t, r.messages()).Text, "elsewhere")

	close(release)
	r.AwaitUnacked(0)
	for _, m := range r.messages() {
		got = append(got, m.Text)
	}
	equal(t, got, want)
}

func TestReconnects(t *testing.T) {
	for _, status := range []int{http.StatusServiceUnavailable, http.StatusNotFound} { // the SDK takes the latter for a bad token
		t.Run(strconv.Itoa(status), func(t *testing.T) {
			t.Parallel()
			r := listening(t)
			r.Say(r.message("hello"))
			r.Fail("apps.connections.open", fakeslack.Fault{Status: status})
			r.Disconnect()
			r.Say(r.message("still there?"))
			equal(t, r.messages()[1].Text, "still there?")
			equal(t, r.Calls("apps.connections.open"), 3)
		})
	}
}

// logLines lets a test wait for a line of the log.
type logLines chan string

func (l logLines) Write(line []byte) (int, error) {
	l <- string(line)
	return len(line), nil
}

func TestSaysWhyItHasNoSocketAndKeepsTrying(t *testing.T) {
	for want, spoil := range map[string]func(*rig){
		"Socket Mode turned off": func(r *rig) { r.SetQuirks(fakeslack.Quirks{SocketModeOff: true}) },
		"ten connections":        func(r *rig) { r.SetQuirks(fakeslack.Quirks{DeadSockets: 10}) },
		"retry_in=1s": func(r *rig) {
			r.Fail("apps.connections.open", fakeslack.Fault{Status: http.StatusTooManyRequests, RetryAfter: time.Second})
		},
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			r, log := newRig(t), make(logLines, 100)
			spoil(r)
			r.adapter = slack.New(r.cfg, slog.New(slog.NewTextHandler(log, nil)))
			r.start()
			if line := <-log; !strings.Contains(line, want) {
				t.Errorf("logged %s", line)
			}
			r.SetQuirks(fakeslack.Quirks{})
			r.Say(r.message("hello"))
			equal(t, only(t, r.messages()).Text, "hello")
		})
	}
}

func TestAnEventInHandIsStoredThoughItsSocketFails(t *testing.T) {
	t.Parallel()
	r, log := newRig(t), make(logLines, 100)
	r.adapter = slack.New(r.cfg, slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{Level: slog.LevelWarn})))
	r.in.before = func(m chat.Message) error {
		if m.Text == "first" && r.Calls("apps.connections.open") == 1 {
			r.Type(r.message("second"))
			r.Fail("apps.connections.open", fakeslack.Fault{Status: http.StatusBadGateway})
			r.Disconnect()
			<-log
		}
		return nil
	}
	r.listen()
	r.Say(r.message("first"))
	r.AwaitUnacked(0)
	var got []string
	for _, m := range r.messages() {
		got = append(got, m.Text)
	}
	equal(t, got, []string{"first", "second", "first", "second"}) // and again, for want of an ack
}

func TestOutlastsAnOutageAtStartUp(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.Fail("auth.test", fakeslack.Fault{Status: http.StatusBadGateway}, fakeslack.Fault{Status: http.StatusForbidden})
	r.listen()
	equal(t, r.Calls("auth.test"), 3)
}

func TestListenGivesUpOnABadToken(t *testing.T) {
	for want, spoil := range map[string]func(*rig){
		"slack.bot_token: permanent: slack auth.test: invalid_auth":                       func(r *rig) { r.cfg.BotToken = "xoxb-old" },
		"slack.app_token: permanent: slack apps.connections.open: invalid_auth":           func(r *rig) { r.cfg.AppToken = "xapp-old" },
		"slack.app_token: permanent: slack apps.connections.open: not_allowed_token_type": func(r *rig) { r.cfg.AppToken = r.cfg.BotToken },
	} {
		r := newRig(t)
		spoil(r)
		r.restart()
		if err := r.adapter.Listen(t.Context(), r.in); err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAcksWhatItCannotUse(t *testing.T) {
	r := listening(t)
	r.Push("events_api", `{"type":"event_callback","event":{"type":"invented_next_year","user":[1]}}`)
	r.Push("events_api", `{"type":"app_rate_limited"}`)
	r.Push("interactive", `{"type":"block_actions","actions":7}`)
	r.Push("another_kind", `{}`)
	if m, c, e := r.messages(), r.clicks(), r.events(); len(m)+len(c)+len(e) > 0 {
		t.Errorf("passed on %v, %v, %v", m, c, e)
	}
}

func TestDropsAllButPeoplesNewMessages(t *testing.T) {
	r := listening(t)
	id := r.Say(r.message("typo"))
	r.messages()

	mention := r.message("fixed")
	mention.Mention = true
	r.Edit(id, mention)
	r.SayWith(mention, `{"bot_id":"BOTHER"}`)
	r.SayWith(mention, `{"user":"USLACKBOT"}`)
	r.SayWith(r.message("set the topic"), `{"subtype":"channel_topic"}`)
	r.update(r.send(words("our own")), words("our edit"))
	r.AwaitUnacked(0)
	equal(t, r.messages(), nil)
	equal(t, r.events(), nil)
}

func TestNotices(t *testing.T) {
	r := listening(t)
	other := r.AddUser("viewer")
	lone, root := r.Say(r.message("lone")), r.Say(r.message("root"))
	r.Say(fake.Message{Room: r.room, User: r.user, Text: "reply", Thread: root})

	r.Recall(r.room, lone)
	r.Recall(r.room, root)
	r.Join(r.room, other)
	r.Leave(r.room, other)
	r.Share(r.room)
	r.Leave(r.room, fakeslack.BotUser)
	r.Join(r.room, fakeslack.BotUser)
	r.OpenHome(r.user, "home")
	r.OpenHome(r.user, "messages")

	room, user, got := chat.RoomID(r.room), chat.UserID(r.user), r.events()
	equal(t, got, []chat.Event{
		{Kind: chat.Recalled, Room: room, Message: chat.MessageID(lone)},
		{Kind: chat.Recalled, Room: room, Message: chat.MessageID(root)},
		{Kind: chat.MembersChanged, Room: room, User: chat.UserID(other)},
		{Kind: chat.MembersChanged, Room: room, User: chat.UserID(other)},
		{Kind: chat.MembersChanged, Room: room},
		{Kind: chat.BotAdded, Room: room, User: user},
		{Kind: chat.HomeOpened, User: user},
		{Kind: chat.HomeOpened, Room: chat.RoomID(r.DM(r.user)), User: user},
	}, cmpopts.IgnoreFields(chat.Event{}, "ID"))
	ids := map[string]bool{}
	for _, e := range got {
		ids[e.ID] = true
	}
	equal(t, len(ids), len(got))
	equal(t, len(r.messages()), 3)
}

func TestOneSendKeepsOneID(t *testing.T) {
	r := listening(t)
	first := r.SayWith(r.message("once"), `{"client_msg_id":"same"}`)
	r.Redeliver()
	r.SayWith(r.message("once"), `{"client_msg_id":"same"}`)
	again := r.Say(r.message("once"))
	var ids []string
	for _, m := range r.messages() {
		ids = append(ids, string(m.ID))
	}
	equal(t, ids, []string{first, first, first, again})
}

func TestTheMentionThatInvitesTheBotIsHeard(t *testing.T) {
	r := listening(t)
	r.Push("events_api", `{"type":"event_callback","event_id":"Ev1","event":{"type":"app_mention","channel":"`+r.room+
		`","user":"`+r.user+`","ts":"1700000000.000100","text":"<@UBOT> hello"}}`)
	equal(t, only(t, r.messages()).Text, "hello")
}
