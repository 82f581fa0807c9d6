package bot

import (
	"cmp"
	"maps"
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

// firstDM returns the DM in which a member is most likely to see something:
// on the first by name of their platforms, or else on one of Daren's own surfaces.
func firstDM(m access.Member) records.Place {
	surface := access.Terminal
	if len(m.Identities) > 0 {
		surface = slices.Min(slices.Collect(maps.Keys(m.Identities)))
	} else if m.Browses {
		surface = access.Browser
	}
	place, _ := dm(m, surface)
	return place
}

func (o *outbox) note(conversation records.ConversationID, scope access.Scope, n records.Note) {
	n.View.Offers, n.View.Document = nil, nil
	n.View.Rows = slices.Clone(n.View.Rows)
	for i := range n.View.Rows {
		n.View.Rows[i].Basis = nil
	}
	records.Write(o.tx, access.Caller{Tenant: o.Tenant, Scope: scope}).AddNote(conversation, n)
}
