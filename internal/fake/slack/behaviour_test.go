package slack_test

import (
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"daren/internal/fake"
	"daren/internal/fake/slack"
)

func TestMistakesFailTheTest(t *testing.T) {
	for name, c := range map[string]struct {
		args   args
		said   string
		pinged []string
	}{
		"none":                {args{"text": "&lt;!channel&gt; @here", "blocks": section(plain("<!channel>"))}, "", nil},
		"broadcast in text":   {args{"text": "<!channel>"}, "mention", []string{"all"}},
		"linked names":        {args{"text": "@here", "link_names": "1"}, "mention", []string{"all"}},
		"mention in mrkdwn":   {args{"blocks": section(`{"type":"mrkdwn","text":"<@U7>","verbatim":true}`)}, "mention", []string{"U7"}},
		"bare @everyone":      {args{"blocks": section(`{"type":"mrkdwn","text":"hi @everyone"}`)}, "mention", []string{"all"}},
		"rich text broadcast": {args{"blocks": rich(`{"type":"broadcast","range":"here"}`)}, "mention", []string{"all"}},
		"links unfurl":        {args{"unfurl_links": ""}, "unfurl", nil},
		"media unfurls":       {args{"unfurl_media": "true"}, "unfurl", nil},
		"no fallback text":    {args{"text": "", "blocks": section(plain("a"))}, "no text", nil},
		"bad event type":      {args{"metadata": `{"event_type":"a b","event_payload":{}}`}, "event_type", nil},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			got, said := r.post(c.args), r.witness.said()
			if !got.OK || !strings.Contains(said, c.said) || (said == "") != (c.said == "") || !slices.Equal(r.Pinged(), c.pinged) {
				t.Errorf("got %q; the test heard %q; pinged %q", got.Error, said, r.Pinged())
			}
		})
	}
}

func TestReplyAsThreadRootFailsTheTest(t *testing.T) {
	r := newRig(t)
	reply := r.post(args{"thread_ts": r.post(nil).TS}).TS
	r.post(args{"thread_ts": reply})
	if said := r.witness.said(); !strings.Contains(said, reply+" is a reply") {
		t.Errorf("the test heard %q", said)
	}
}

func TestLateAckFailsTheTest(t *testing.T) {
	r := newRig(t)
	sock := r.dial()
	for _, c := range []struct {
		after time.Duration
		said  string
	}{{3 * time.Second, ""}, {4 * time.Second, "fake Slack: an ack came after 4s"}} {
		r.Type(fake.Message{Room: r.room, User: r.user, Text: "hi"})
		r.Advance(c.after)
		sock.ack(sock.read())
		r.AwaitUnacked(0)
		if said := r.witness.said(); said != c.said {
			t.Errorf("after %v the test heard %q", c.after, said)
		}
	}
}

func TestMissingAckFailsTheTest(t *testing.T) {
	r := newRig(t)
	r.dial()
	r.LosePatience()
	var saying sync.WaitGroup
	saying.Go(func() { r.Say(fake.Message{Room: r.room, User: r.user, Text: "hi"}) })
	saying.Wait()
	if said := r.witness.said(); !strings.Contains(said, "waited in vain for an ack") {
		t.Errorf("the test heard %q", said)
	}
}

func TestUnackedEventGoesToTheNextSocket(t *testing.T) {
	r := newRig(t)
	first := r.dial()
	id := r.Type(fake.Message{Room: r.room, User: r.user, Text: "hi"})
	first.read()
	r.Disconnect()
	if got := first.read(); got.Reason != "refresh_requested" || first.pings == 0 {
		t.Errorf("got %+v after %d pings", got, first.pings)
	}
	first.Close()
	if got := r.dial().read(); got.Payload.Event.TS != id || got.Attempt != 1 {
		t.Errorf("got %+v, want a retry of %s", got, id)
	}
}

func TestEventsThatItProduces(t *testing.T) {
	r := newRig(t)
	sock := r.dial()
	mention := fake.Message{Room: r.room, User: r.user, Mention: true}
	r.Type(mention)
	r.SetQuirks(slack.Quirks{MessageFirst: true})
	r.Type(mention)
	r.call("chat.update", args{"ts": r.post(nil).TS, "text": "changed"})
	var got []string
	for range 6 {
		e := sock.read().Payload.Event
		got = append(got, strings.TrimSpace(e.Type+" "+e.Subtype+e.Bot))
	}
	want := []string{"app_mention", "message", "message", "app_mention", "message BBOT", "message message_changed"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFaults(t *testing.T) {
	r := newRig(t)
	r.Fail("chat.postMessage", slack.Fault{}, slack.Fault{Code: "fatal_error"}, slack.Fault{Lost: true})
	for i, want := range []struct {
		code  string
		posts int
	}{{"", 0}, {"fatal_error", 0}, {"no answer", 1}} {
		if got := r.post(nil); got.OK || got.Error != want.code || len(r.Posts(r.room)) != want.posts {
			t.Errorf("call %d: got %+v and %d posts", i+1, got, len(r.Posts(r.room)))
		}
	}
	if !r.post(nil).OK || r.Calls("chat.postMessage") != 4 {
		t.Error("a fault outlasted its call")
	}
}

func TestPostsAreReadFromTheirBlocks(t *testing.T) {
	r := newRig(t)
	id := r.post(args{"text": "unseen", "blocks": `[
		{"type":"section","text":{"type":"mrkdwn","text":"A &amp; <https://a.example|B>","verbatim":true}},
		{"type":"actions","elements":[
			{"type":"checkboxes","options":[` + option("One", "r1") + `,` + option("Two", "r2") + `],"initial_options":[` + option("Two", "r2") + `]},
			{"type":"button","value":"go","text":` + plain(`\u8fbe\u4eba`) + `}]}]`}).TS
	want := []fake.Post{{
		Room: r.room, ID: id, Text: "A & B\nOne\nTwo",
		Rows:    []fake.Row{{ID: "r1", Text: "One"}, {ID: "r2", Text: "Two", Ticked: true}},
		Buttons: []fake.Button{{ID: "go", Label: "达人"}},
	}}
	if diff := cmp.Diff(want, r.Posts(r.room)); diff != "" {
		t.Error(diff)
	}
	if received := r.Received()[0]; !strings.Contains(received, "达人") || strings.Contains(received, slack.BotToken) {
		t.Errorf("received %q", received)
	}
	r.call("chat.update", args{"ts": id, "text": "bare"})
	if diff := cmp.Diff([]fake.Post{{Room: r.room, ID: id, Text: "bare", Edits: 1}}, r.Posts(r.room)); diff != "" {
		t.Errorf("text alone must remove the blocks: %s", diff)
	}
}

func TestMetadataIsListedOnlyWhenAskedFor(t *testing.T) {
	r := newRig(t)
	r.post(args{"metadata": `{"event_type":"mark","event_payload":{}}`})
	for flag, want := range map[string]bool{"": false, "1": true} {
		listed := r.call("conversations.history", args{"include_all_metadata": flag}).Messages[0]
		if strings.Contains(string(listed), "mark") != want {
			t.Errorf("include_all_metadata=%q: got %s", flag, listed)
		}
	}
}
