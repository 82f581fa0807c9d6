package slack_test

import (
	"context"
	"net/http"
	"strings"
	"testing"
	"time"

	"daren/bot/slack"
	"daren/internal/chat"
	"daren/internal/fake"
	fakeslack "daren/internal/fake/slack"
)

func TestAddresses(t *testing.T) {
	r := newRig(t)
	asked, dm := r.Type(r.message("question")), r.DM(r.user)
	for _, c := range []struct {
		to           chat.Address
		room, thread string
	}{
		{chat.Address{Room: chat.RoomID(r.room), Answers: chat.MessageID(asked)}, r.room, ""},
		{chat.Address{Room: chat.RoomID(r.room), Thread: chat.ThreadID(asked), Answers: "1.2"}, r.room, asked},
		{chat.Address{User: chat.UserID(r.user)}, dm, ""},
		{chat.Address{User: chat.UserID(r.user)}, dm, ""},
	} {
		sent, err := r.adapter.Send(t.Context(), chat.Delivery{To: c.to, Post: words("answer"), Key: "key"})
		must(t, err)
		posts := r.Posts(c.room)
		equal(t, posts[len(posts)-1], fake.Post{Room: string(sent.Room), ID: string(sent.ID), Thread: c.thread, Text: "answer"})
	}
	equal(t, r.Calls(""), 5) // a post each, and one call to open the DM
}

func TestNoSecondCopy(t *testing.T) {
	inThread := func(r *rig) string { return r.Type(r.message("root")) }
	for name, c := range map[string]struct {
		fault  fakeslack.Fault
		thread func(*rig) string
	}{
		"the answer was lost": {fault: fakeslack.Fault{Lost: true}},
		"its metadata was dropped": {fakeslack.Fault{Lost: true}, func(r *rig) string {
			r.SetQuirks(fakeslack.Quirks{DropMetadata: true})
			return ""
		}},
		"the post never arrived": {fault: fakeslack.Fault{Status: http.StatusBadGateway}},
		"lost in a thread":       {fakeslack.Fault{Lost: true}, inThread},
		"not arrived in thread":  {fakeslack.Fault{Code: "internal_error"}, inThread},
		"the thread was deleted": {fakeslack.Fault{Lost: true}, func(*rig) string { return "1700000000.000100" }},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.Advance(-time.Minute) // our clock is ahead of Slack's
			r.send(words("same words, another key"))
			d := r.delivery(words("once"))
			d.Key = "wanted"
			if c.thread != nil {
				d.To.Thread = chat.ThreadID(c.thread(r))
			}
			since := time.Now()
			r.Fail("chat.postMessage", c.fault)
			_, err := r.adapter.Send(t.Context(), d)
			_ = failed(t, err, chat.Transient)
			for range 150 { // more than a page
				r.Type(r.message("talk"))
			}

			r.restart()
			d.Since = since
			sent, err := r.adapter.Send(t.Context(), d)
			must(t, err)
			got := only(t, r.Posts(r.room)[1:])
			equal(t, []string{got.ID, got.Text}, []string{string(sent.ID), "once"})
		})
	}
}

func TestNoSecondCopyAfterATimeout(t *testing.T) {
	r := listening(t)
	r.Fail("chat.postMessage", fakeslack.Fault{Hang: true})
	ctx, giveUp := context.WithCancel(t.Context())
	d, since, result := r.delivery(words("once")), time.Now(), make(chan error, 1)
	go func() {
		_, err := r.adapter.Send(ctx, d)
		result <- err
	}()
	post := r.Await(r.room, func(fake.Post) bool { return true })
	giveUp()
	_ = failed(t, <-result, chat.Transient)
	r.update(post, words("edited"))
	r.SayWith(r.message("a cell that the SDK cannot parse"), `{"blocks":[{"type":"table","rows":[[{"type":"raw_novelty"}]]}]}`)

	d.Since = since
	r.Fail("conversations.history", fakeslack.Fault{})
	_, err := r.adapter.Send(t.Context(), d)
	_ = failed(t, err, chat.Transient)
	sent, err := r.adapter.Send(t.Context(), d)
	must(t, err)
	equal(t, string(sent.ID), only(t, r.Posts(r.room)).ID)
}

func TestFailuresAreClassified(t *testing.T) {
	r := newRig(t)
	for fault, want := range map[fakeslack.Fault]chat.Failure{
		{}:                                         chat.Transient,
		{Code: "service_unavailable"}:              chat.Transient,
		{Status: http.StatusInternalServerError}:   chat.Transient,
		{Status: http.StatusTooManyRequests}:       chat.Transient,
		{Status: http.StatusRequestEntityTooLarge}: chat.BadContent,
		{Code: "invalid_blocks"}:                   chat.BadContent,
		{Status: http.StatusForbidden}:             chat.Transient, // a proxy's
		{Code: "token_revoked"}:                    chat.Permanent,
		{Code: "restricted_action"}:                chat.Permanent,
	} {
		r.Fail("chat.postMessage", fault)
		_, err := r.adapter.Send(t.Context(), r.delivery(words("hi")))
		_ = failed(t, err, want)
	}
	equal(t, r.Calls("chat.postMessage"), 9) // one attempt each

	for _, post := range []chat.Post{{}, words(strings.Repeat("a", 12_000))} {
		_, err := r.adapter.Send(t.Context(), r.delivery(post))
		_ = failed(t, err, chat.BadContent)
	}

	gone := r.send(words("hi"))
	r.Recall(r.room, gone.ID)
	err := r.adapter.Update(t.Context(), chat.Sent{Room: chat.RoomID(r.room), ID: chat.MessageID(gone.ID)}, words("new"))
	_ = failed(t, err, chat.Uneditable)

	r.Install(slack.Manifest("Daren"), "chat:write")
	_, err = r.adapter.Send(t.Context(), r.delivery(words("hi")))
	equal(t, err.Error(), "permanent: slack chat.postMessage: missing_scope (needs chat:write)")
}

func TestItsOwnPaceIsWithinSlacks(t *testing.T) {
	r := newRig(t)
	limits := r.adapter.Limits()
	for range limits.Burst {
		r.send(words("burst"))
	}
	for range 20 {
		r.Advance(limits.Interval)
		r.send(words("steady"))
	}
	r.send(words("the last that Slack allows"))
	_, err := r.adapter.Send(t.Context(), r.delivery(words("too fast")))
	equal(t, failed(t, err, chat.Transient).Wait, time.Second)
}
