package feishu

import (
	"errors"
	"strings"
	"testing"
	"time"

	"daren/internal/chat"
	"daren/internal/fake"
	fakefeishu "daren/internal/fake/feishu"
)

func TestSendGoesWhereItIsAddressed(t *testing.T) {
	t.Parallel()
	r := listening(t, fakefeishu.Options{})
	asked, root, gone := r.say("asked"), r.say("root"), r.say("gone")
	inThread := r.Say(fake.Message{Room: r.room, User: r.bo, Text: "in", Thread: root})
	goneInThread := r.Say(fake.Message{Room: r.room, User: r.bo, Text: "gone", Thread: root})
	r.Recall(r.room, gone)
	r.Recall(r.room, goneInThread)

	type place struct{ Room, Thread, Answers string }
	for name, tt := range map[string]struct{ to, want place }{
		"room":                      {place{Room: r.room}, place{Room: r.room}},
		"quote":                     {place{r.room, "", asked}, place{r.room, "", asked}},
		"thread":                    {place{r.room, root, inThread}, place{r.room, root, ""}},
		"recalled quote":            {place{r.room, "", gone}, place{Room: r.room}},
		"recalled within a thread":  {place{r.room, root, goneInThread}, place{r.room, root, ""}},
		"recalled thread":           {place{r.room, gone, gone}, place{Room: r.room}},
		"DM about a group's matter": {place{Answers: asked}, place{Room: r.DM(r.amy)}},
	} {
		t.Run(name, func(t *testing.T) {
			d := r.delivery(saying(name))
			d.To = chat.Address{Room: chat.RoomID(tt.to.Room), Thread: chat.ThreadID(tt.to.Thread), Answers: chat.MessageID(tt.to.Answers)}
			if d.To.Room == "" {
				d.To.User = chat.UserID(r.amy)
			}
			p := r.deliver(d)
			same(t, place{p.Room, p.Thread, r.Quoted(p)}, tt.want)
		})
	}
}

func TestRetryNeverPostsTwice(t *testing.T) {
	eitherWay(t, func(t *testing.T, r *rig) {
		root := r.say("root")
		r.Say(fake.Message{Room: r.room, User: r.bo, Text: "in", Thread: root})
		for _, wait := range []time.Duration{time.Second, 3 * time.Hour} {
			for _, arrived := range []bool{true, false} {
				for _, post := range []chat.Post{saying("a *b*\n\nc"), {Card: shortlist(2)}} {
					for route, thread := range map[fakefeishu.Route]string{fakefeishu.Send: "", fakefeishu.Reply: root} {
						r.pass(time.Minute) // an earlier post with the same words is not this one
						before := len(r.Posts(r.room))
						d := r.delivery(post)
						d.To.Thread, d.To.Answers = chat.ThreadID(thread), chat.MessageID(thread)
						r.Fail(route, fakefeishu.Fault{Refusal: fakefeishu.Refusal{Status: 504}, TakesEffect: arrived})
						_, err := r.adapter.Send(t.Context(), d)
						same(t, failure(err), chat.Transient)

						d.Since = r.adapter.now()
						r.pass(wait)
						if p, posts := r.deliver(d), r.Posts(r.room); len(posts) != before+1 || p.ID != posts[before].ID {
							t.Errorf("after %v, arrived=%v, thread=%q: got %s among %+v", wait, arrived, thread, p.ID, posts[before:])
						}
					}
				}
			}
		}
	})
}

func TestRepeatAnsweredWithNoMessage(t *testing.T) {
	t.Parallel()
	r := newRig(t, fakefeishu.Options{})
	d, began := r.delivery(saying("once")), time.Now()
	first := r.deliver(d)
	d.Since = began
	r.Fail(fakefeishu.Send, fault(200, 0, "success"))
	same(t, r.deliver(d), first)
}

func TestFailuresAreClassified(t *testing.T) {
	t.Parallel()
	r := newRig(t, fakefeishu.Options{})
	for _, tt := range []struct {
		status, code int
		msg          string
		want         chat.Failure
	}{
		{400, 230020, "chat too fast", chat.Transient},
		{400, 230049, "still sending", chat.Transient},
		{400, 99991400, "too fast", chat.Transient},
		{400, 2200, "internal error", chat.Transient},
		{200, 11232, "the service is too busy", chat.Transient},
		{500, 1, "oops", chat.Transient},
		{400, 230099, "ErrCode: 11310; ErrMsg: card action is lock", chat.Transient},
		{400, 230099, "ErrCode: 11310; ErrMsg: element exceeds the limit", chat.BadContent},
		{400, 230025, "too large", chat.BadContent},
		{400, 230028, "data-loss check", chat.BadContent},
		{429, 99991403, "quota spent", chat.Permanent},
		{400, 99991672, "no scope", chat.Permanent},
		{400, 230002, "not in the chat", chat.Permanent},
		{200, 7, "never heard of", chat.Permanent},
	} {
		r.Fail(fakefeishu.Send, fault(tt.status, tt.code, tt.msg))
		_, err := r.adapter.Send(t.Context(), r.delivery(saying("hi")))
		if failure(err) != tt.want || !strings.Contains(err.Error(), tt.msg) || !strings.Contains(err.Error(), "log id log_") {
			t.Errorf("%s: got %v, want %s", tt.msg, err, tt.want)
		}
	}
	same(t, r.Calls()[fakefeishu.Send], 14) // one attempt each

	r.Fail(fakefeishu.Send, fakefeishu.Fault{Refusal: fakefeishu.Refusal{Status: 429, Code: 99991400, Wait: 7 * time.Second}})
	_, err := r.adapter.Send(t.Context(), r.delivery(saying("hi")))
	if e, ok := errors.AsType[*chat.PlatformError](err); !ok || e.Wait != 7*time.Second {
		t.Errorf("got %#v, want a wait of 7s", err)
	}
}

func TestTokenIsKeptAndReplaced(t *testing.T) {
	t.Parallel()
	r := newRig(t, fakefeishu.Options{})
	r.send(saying("one"))
	r.send(saying("two"))
	same(t, r.Calls()[fakefeishu.Token], 1)

	r.pass(115 * time.Minute)
	r.send(saying("near expiry"))
	same(t, r.Calls()[fakefeishu.Token], 2)
	same(t, r.Refusals(), nil)

	r.RevokeTokens()
	r.send(saying("revoked"))
	same(t, r.Calls()[fakefeishu.Token], 3)
	same(t, len(r.Posts(r.room)), 4)
}

func TestLimitsFitFeishus(t *testing.T) {
	t.Parallel()
	r := newRig(t, fakefeishu.Options{})
	limits := r.adapter.Limits()
	words := chat.Plain(strings.Repeat("- 报价：Amy_Lee (UK) <5%, \"maybe\"\n", limits.BodyBytes/36))
	r.send(chat.Post{Body: words})
	r.send(chat.Post{Body: words, Card: shortlist(limits.PageRows)})
	if most := limits.Burst + int(time.Second/limits.Interval); most > 5 {
		t.Errorf("the pace allows %d writes in a second", most)
	}
}

func TestProgressCardBecomesWords(t *testing.T) {
	t.Parallel()
	r := newRig(t, fakefeishu.Options{})
	p := r.send(chat.Post{Card: &chat.Card{Lines: []string{"正在搜索…"}, Buttons: []chat.Button{{ID: "stop", Label: "停止"}}}})
	same(t, p, fake.Post{Room: r.room, ID: p.ID, Text: "正在搜索…", Buttons: []fake.Button{{ID: "stop", Label: "停止"}}})
	must(t, r.adapter.Update(t.Context(), at(p), saying("找到了。\n\n- 两位")))
	same(t, r.Posts(r.room), []fake.Post{{Room: r.room, ID: p.ID, Text: "找到了。\n\n- 两位", Edits: 1}})
	same(t, r.Billed(), 2)
}

func TestOldOrRecalledCardIsUneditable(t *testing.T) {
	t.Parallel()
	r := listening(t, fakefeishu.Options{})
	recalled, old := r.send(chat.Post{Card: shortlist(1)}), r.send(chat.Post{Card: shortlist(1)})
	r.Recall(r.room, recalled.ID)
	same(t, failure(r.adapter.Update(t.Context(), at(recalled), saying("done"))), chat.Uneditable)
	r.pass(15 * 24 * time.Hour)
	same(t, failure(r.adapter.Update(t.Context(), at(old), saying("done"))), chat.Uneditable)
}
