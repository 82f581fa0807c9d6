package bot

import (
	"context"
	"errors"
	"strings"

	"daren/internal/access"
	"daren/store/queue"
	"daren/store/records"
	"daren/tools"
	"daren/tools/gate"
)

// announce runs an announcement's read in the scope of its room, and posts the card there.
func (b *Bot) announce(ctx context.Context, job *queue.Job) error {
	a, err := queue.Decode[tools.Announcement](job.Work)
	if err != nil {
		return queue.Hopeless(err)
	}
	if strings.HasPrefix(job.Cause, gate.ScriptCause) {
		job.Cause = "" // a script does not wait for anybody to open a terminal
	}
	var (
		member  access.Member
		present bool
	)
	if err := b.books(ctx, func(db *records.Reader) { member, present = db.Member(a.As) }); err != nil {
		return err
	}
	if !present {
		return queue.Hopeless(errors.New("an announcement's member has left"))
	}
	if a.Place.Surface == "" {
		a.Place = firstDM(member)
	}
	actor := gate.Actor{Member: member, Scope: a.Place.Scope, Conversation: a.Place.Conversation()}
	result := b.Gate.Step(ctx, actor, records.Focus{}, []gate.Call{{Tool: a.Call.Tool, Args: a.Call.Args}}).Results[0]
	switch {
	case result.Status.Failed() || result.Status == tools.NeedsConfirmation:
		return errors.New("announce " + a.Call.Tool + ": " + string(result.Status) + ": " + result.Reason)
	case result.Quiet:
		return nil
	}
	return job.Finish(ctx, b.within(func(o *outbox) error {
		if !o.db.Holds(a.Call.Basis) {
			return queue.Hopeless(errors.New("announce " + a.Call.Tool + ": it changed after it was confirmed, and was not sent"))
		}
		// Nobody asked for it, so "2 and 5" must go on meaning the list that they were working on.
		o.show(result, records.Post{Place: a.Place, For: member.ID, Lang: member.Lang}, "")
		return nil
	}))
}

// show posts the result of a call that needs no confirmation, and tells the conversation.
// Only the focus of whoever asked for it follows it.
func (o *outbox) show(result tools.Result, post records.Post, askedBy access.MemberID) {
	if post.View = result.View; result.View.IsZero() {
		post.Body = plain(result.Reason)
	} else {
		o.note(post.Conversation(), post.Scope, records.Note{Member: askedBy, View: result.View})
	}
	o.put(post)
}
