package bot

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"daren/internal/access"
	"daren/internal/chat"
	"daren/internal/creator"
	"daren/internal/markdown"
	"daren/internal/text"
	"daren/internal/view"
	"daren/store"
	"daren/store/records"
	"daren/tools"
	"daren/tools/gate"
)

// An outbox is what the bot can do within one transaction. Nothing in it
// reaches a platform unless that commits.
type outbox struct {
	*Bot
	tx store.Tx
	db *records.Writer
}

func (b *Bot) outbox(tx store.Tx) *outbox {
	return &outbox{b, tx, records.Write(tx, access.System(b.Tenant))}
}

// within adapts fn to a job's Update or Finish.
func (b *Bot) within(fn func(*outbox) error) func(store.Tx) error {
	return func(tx store.Tx) error { return fn(b.outbox(tx)) }
}

// whoever returns the member who is user or, for a stranger, someone with no
// role who speaks the tenant's language.
func (o *outbox) whoever(surface access.Surface, user chat.UserID) access.Member {
	return whoever(o.db.Reader, surface, user)
}

func whoever(db *records.Reader, surface access.Surface, user chat.UserID) access.Member {
	if member, known := db.MemberOn(surface, user); known {
		return member
	}
	return access.Member{ID: access.MemberID(string(surface) + ":" + string(user)), Lang: db.Tenant().Lang}
}

// put gives a post new content, and has it delivered. A post with no id is a new one.
func (o *outbox) put(p records.Post) records.PostID {
	if p.ID == "" {
		p.ID = records.NewID[records.PostID]()
	}
	stored, _ := o.db.Post(p.ID)
	p.Revision, p.Changed, p.Sent, p.Shown = stored.Revision+1, o.Now(), stored.Sent, stored.Shown
	p.Status, p.Page, p.Ticks = "", 0, nil
	if !slices.ContainsFunc(p.View.Offers, func(offer view.Offer) bool { return offer.Call != nil }) {
		p.Focus = records.Focus{}
	}
	// A platform takes a document only by itself.
	card := p
	if card.View.Document = nil; p.View.Document != nil && (card.Body != nil || !card.View.IsZero() || card.Sent.ID != "") {
		o.redraw(card)
		o.put(records.Post{Place: p.Place, For: p.For, Lang: p.Lang, View: view.View{Document: p.View.Document}})
	} else {
		o.redraw(p)
	}
	return p.ID
}

// forButtons returns the part of a focus that a card's buttons cannot get from the card.
func forButtons(f records.Focus) records.Focus {
	return records.Focus{Files: f.Files, Pasted: f.Pasted, Group: f.Group}
}

// edit changes how a post is drawn, and leaves its buttons valid.
func (o *outbox) edit(id records.PostID, change func(*records.Post)) {
	if p, found := o.db.Post(id); found {
		change(&p)
		o.redraw(p)
	}
}

func (o *outbox) redraw(p records.Post) {
	o.db.PutPost(p)
	o.tx.Enqueue(store.Work{
		Kind: o.kind(deliveryWork, p.Surface), Lane: o.label("room", string(p.Surface), roomKey(p.To)), Body: store.Encode(o.tx, p.ID),
	})
}

func roomKey(to chat.Address) string { return cmp.Or(string(to.User), string(to.Room)) }

// tell posts one of the harness's own sentences, which any room may read.
func (o *outbox) tell(place records.Place, l text.Lang, what text.Sayer) {
	place.Scope = access.Scope{}
	o.put(records.Post{Place: place, Lang: l, Body: plain(what.Say(l))})
}

func plain(s string) chat.Body { return chat.Plain(markdown.Defang(text.Mask(s), creator.KnownHost)) }

func styled(md string) chat.Body {
	if strings.TrimSpace(md) == "" {
		return nil
	}
	return markdown.Parse(text.Mask(md), creator.KnownHost)
}

// dm returns a member's DM on a surface, if they are on it.
func dm(m access.Member, surface access.Surface) (records.Place, bool) {
	user, linked := m.On(surface)
	return records.Place{Surface: surface, To: chat.Address{User: user}, Scope: m.Scope()}, linked
}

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

func (o *outbox) note(conversation records.ConversationID, scope access.Scope, n records.Note) {
	n.View.Offers, n.View.Document = nil, nil
	n.View.Rows = slices.Clone(n.View.Rows)
	for i := range n.View.Rows {
		n.View.Rows[i].Basis = nil
	}
	records.Write(o.tx, access.Caller{Tenant: o.Tenant, Scope: scope}).AddNote(conversation, n)
}
