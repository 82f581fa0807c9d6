package bot

import (
	"daren/internal/access"
	"daren/store"
	"daren/store/records"
	"daren/tools/gate"
)

// InDM returns a member as if they spoke in their DM, and the surface that it is on.
func InDM(m access.Member) (gate.Actor, access.Surface) {
	place := firstDM(m)
	return gate.Actor{Member: m, Scope: place.Scope, Conversation: place.Conversation()}, place.Surface
}

// OfferInDM stores a draft that a member asked for outside any chat, and puts
// its card in their DM below the given words. From then on it is a card like any other.
func (b *Bot) OfferInDM(tx store.Tx, m access.Member, draft gate.Draft, words string) {
	o, place := b.outbox(tx), firstDM(m)
	actor, _ := InDM(m)
	if replaced := b.Gate.Store(tx, actor, draft); replaced != nil {
		o.mirror(*replaced)
	}
	p := *draft.Proposal
	p.Conversation = actor.Conversation
	o.propose(p, records.Post{Place: place, For: m.ID, Lang: p.Lang, Body: plain(words)})
}

// Redraw makes a proposal's cards, if it has any, show what was decided outside any chat.
func (b *Bot) Redraw(tx store.Tx, p records.Proposal) { b.outbox(tx).mirror(p) }
