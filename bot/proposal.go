package bot

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"daren/internal/access"
	"daren/internal/chat"
	"daren/internal/view"
	"daren/store/queue"
	"daren/store/records"
	"daren/tools"
	"daren/tools/gate"
)

// reach returns the DMs in which a member will see what a colleague asks of them on a surface.
// Everyone has one in the browser, but nothing there tells them to look.
func reach(m access.Member, surface access.Surface) (places []records.Place) {
	place, linked := dm(m, surface)
	if linked {
		places = append(places, place)
	}
	if usual := firstDM(m); !usual.Surface.Own() && (!linked || surface == access.Browser) {
		places = append(places, usual)
	}
	return places
}

// propose shows a stored, open proposal on post. Where its requester may not
// approve it and nobody else can see it, those who may get a copy.
func (o *outbox) propose(p records.Proposal, post records.Post) {
	post.View, post.Proposal = p.View, p.ID
	p.Posts = append(slices.Clip(p.Posts), o.put(post))
	requester, _ := o.db.Member(p.Requester)
	if len(p.Posts) == 1 && gate.MayDecide(o.db.Reader, requester, p, true) != nil && post.To.User != "" {
		for _, approver := range gate.Approvers(o.db.Reader, p) {
			for _, place := range reach(approver, post.Surface) {
				body := plain(approver.Lang.T("card.asks_you", requester.Name))
				p.Posts = append(p.Posts, o.put(records.Post{Place: place, For: p.Requester, Lang: p.Lang, Body: body, View: p.View, Proposal: p.ID}))
			}
		}
	}
	o.db.PutProposal(p)
}

// recall moves an open proposal's card to post, from wherever it was in the same conversation.
func (o *outbox) recall(p records.Proposal, post records.Post) {
	p.Posts = slices.DeleteFunc(p.Posts, func(id records.PostID) bool {
		old, _ := o.db.Post(id)
		moves := old.Conversation() == post.Conversation()
		if moves {
			old.Body, old.View = nil, view.View{Title: old.Lang.T("card.moved"), Tone: chat.Closed}
			o.put(old)
		}
		return moves
	})
	post.View, post.Proposal = p.View, p.ID
	p.Posts = append(p.Posts, o.put(post))
	o.db.PutProposal(p)
}

// mirror makes each of a proposal's cards show its present state.
func (o *outbox) mirror(p records.Proposal) {
	for _, id := range p.Posts {
		post, found := o.db.Post(id)
		if !found || !post.Scope.Covers(p.Scope) {
			continue
		}
		sameButtons := bytes.Equal(tools.JSON(post.View.Offers), tools.JSON(p.View.Offers))
		if post.View, post.Proposal = p.View, p.ID; p.State != records.Open {
			post.Body = nil // the words that led up to the card
		}
		post.Focus = forButtons(p.Calls[len(p.Calls)-1].Focus)
		if p.State == records.Running && sameButtons {
			o.redraw(post) // a Stop button must stay valid while its card counts up
		} else {
			o.put(post)
		}
	}
}

// conclude tells the conversation how a proposal ended, and resumes the model
// if it had said that something was left to do.
func (o *outbox) conclude(p records.Proposal) {
	if p.State == records.Open || p.State == records.Running || len(p.Posts) == 0 {
		return
	}
	requester, _ := o.db.Member(p.Requester)
	o.note(p.Conversation, p.Scope, records.Note{Member: p.Requester, View: p.View, Receipt: p.State == records.Applied})

	var left []string
	for _, call := range p.Calls {
		if call.Then != "" && !slices.Contains(left, call.Then) {
			left = append(left, call.Then)
		}
	}
	for _, id := range p.Posts {
		post, _ := o.db.Post(id)
		user, linked := requester.On(post.Surface)
		if p.State == records.Applied && len(left) > 0 && linked && post.Conversation() == p.Conversation {
			in := o.inputAt(post.Place, user, strings.Join(left, "; "))
			in.Resumed = true
			o.enqueueTurn(post.Place, in)
			return
		}
	}
}

// showProgress redraws a proposal's cards after one of its outside calls has ended.
func (b *Bot) showProgress(ctx context.Context, job *queue.Job) error {
	progress, err := queue.Decode[gate.Progress](job.Work)
	if err != nil {
		return queue.Hopeless(err)
	}
	return job.Finish(ctx, b.within(func(o *outbox) error {
		p, _ := o.db.Proposal(progress.Proposal)
		if progress.Final {
			o.mirror(p)
			o.conclude(p)
		} else if p.State == records.Running {
			o.mirror(p)
		}
		return nil
	}))
}
