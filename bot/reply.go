package bot

import (
	"slices"

	"daren/agent"
	"daren/internal/access"
	"daren/internal/view"
	"daren/store/records"
)

func (t *turn) notify(what string) func(*outbox) {
	return func(o *outbox) {
		post := t.reply()
		post.Body = plain(what)
		o.put(post)
	}
}

// moveToDM answers staff privately. A client has no more to see there, and is told so.
func (t *turn) moveToDM(o *outbox) {
	post, l := t.reply(), t.member.Lang
	post.Scope, post.Body = access.Scope{}, plain(l.T("room.not_bound"))
	if private, _ := dm(t.member, t.name); t.member.Role.AtLeast(access.Viewer) && t.place.To.User == "" {
		in := t.first()
		in.ID, in.Message.Text, in.ReplyTo = records.NewID[string](), t.words(), private.To
		for _, more := range t.inputs[1:] {
			in.Message.Files = slices.Concat(in.Message.Files, more.Message.Files)
		}
		o.enqueueTurn(private, in)
		post.Body = plain(l.T("room.answered_by_dm"))
	}
	o.put(post)
}

func (t *turn) withoutModel(why string, home view.View, focus records.Focus) func(*outbox) {
	return func(o *outbox) {
		post := t.reply()
		post.Body, post.View, post.Focus = plain(why), home, focus
		o.put(post)
		t.remember(o, false)
	}
}

// withButtons adds the home card's buttons to the last card, so that work can go on while the model is down.
func withButtons(views []view.View, home view.View) []view.View {
	if last := len(views) - 1; last >= 0 && views[last].Title == "" {
		views[last].Offers = append(views[last].Offers, home.Offers...)
	}
	return views
}

// commit stores a turn's transcript, proposal and posts together.
func (t *turn) commit(o *outbox, outcome *agent.Outcome, stopped bool) {
	outcome.Commit(o.tx)
	t.remember(o, outcome.Asked)
	if stop, asked := o.db.StopAsked(t.place.Conversation(), t.first().Message.Sender); asked && stopped {
		stop.Heeded = true
		o.db.PutStop(t.place.Conversation(), t.first().Message.Sender, stop)
	}
	if outcome.Private {
		t.moveToDM(o)
		return
	}
	if replaced := t.Gate.Store(o.tx, t.actor(), outcome.Draft); replaced != nil {
		o.mirror(*replaced)
	}

	next := t.reply()
	next.Focus = forButtons(outcome.Focus())
	take := func() records.Post {
		post := next
		next.ID, next.Body = "", nil
		return post
	}
	for _, part := range split(slices.Concat(styled(outcome.Reply), plain(outcome.Notice)), t.adapter.Limits().BodyBytes) {
		if next.Body != nil {
			o.put(take())
		}
		next.Body = part
	}
	for _, v := range outcome.Views {
		post := take()
		post.View = v
		o.put(post)
	}
	if p := outcome.Draft.Proposal; p != nil {
		o.propose(*p, take())
	}
	if p, _ := o.db.Proposal(outcome.Recall); p.State == records.Open {
		next.Body = plain(next.Lang.T("card.click_to_confirm"))
		o.recall(p, take())
	}
	if next.ID != "" && next.Body == nil {
		next.Body = plain(next.Lang.T("turn.no_answer"))
	}
	if next.Body != nil {
		o.put(take())
	}
}

// remember keeps what the turn has shown about its person and its group.
func (t *turn) remember(o *outbox, asked bool) {
	if member, found := o.db.Member(t.member.ID); found && !member.LangChosen && member.Lang != t.member.Lang {
		member.Lang = t.member.Lang
		o.db.PutMember(member)
	}
	now, to := t.Now(), t.place.To
	if to.User != "" && to.Thread == "" {
		return
	}
	o.db.EditTalk(t.group(to.Room), func(talk *records.Talk) {
		talk.Forget(t.heard...)
		if to.Thread != "" && !slices.Contains(talk.Threads, to.Thread) {
			talk.Threads = append(talk.Threads, to.Thread)
		}
		talk.Asked = slices.DeleteFunc(talk.Asked, func(a records.Asked) bool { return now.After(a.Until) })
		if asked {
			talk.Asked = append(talk.Asked, records.Asked{User: t.first().Message.Sender, Thread: to.Thread, Until: now.Add(answerWindow)})
		}
	})
}
