package bot

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"daren/internal/access"
	"daren/internal/chat"
	"daren/internal/fault"
	"daren/internal/text"
	"daren/internal/view"
	"daren/store"
	"daren/store/queue"
	"daren/store/records"
	"daren/tools/gate"
)

// A click is a press of a button that has been traced back to its post.
type click struct {
	*Surface
	chat.Click
	job    *queue.Job
	member access.Member
	button button
	post   records.Post
	rows   []view.Row // that are ticked, on any page
}

// doubleClick is how soon after a card has changed a press of its old button needs no answer.
const doubleClick = 3 * time.Second

var errUnknownButton = fault.New(fault.NotFound, "gate.no_proposal")

func (s *Surface) runClick(ctx context.Context, job *queue.Job) error {
	pressed, err := queue.Decode[chat.Click](job.Work)
	if err != nil {
		return queue.Hopeless(err)
	}
	c := &click{Surface: s, Click: pressed, job: job}
	err = gate.Retrying(func() error { return c.run(ctx) })
	switch {
	case err == nil || fault.CodeOf(err) == fault.Internal:
		return err
	case errors.Is(err, gate.ErrDecided):
		return c.finish(ctx, c.tooLate)
	default:
		return c.finish(ctx, func(o *outbox) error {
			c.refuse(o, err)
			return nil
		})
	}
}

func (c *click) finish(ctx context.Context, fn func(*outbox) error) error {
	return c.job.Finish(ctx, c.within(fn))
}

func (c *click) actor() gate.Actor {
	return gate.Actor{Member: c.member, Scope: c.post.Scope, Conversation: c.post.Conversation()}
}

// where returns the place for a word to whoever clicked.
func (c *click) where() records.Place {
	switch {
	case c.post.ID != "" && (c.post.To.User == c.Sender || c.post.To.User == "" && c.Room != ""):
		return c.post.Place
	case c.post.ID == "" && c.Room != "":
		return records.Place{Surface: c.name, To: chat.Address{Room: c.Room}}
	default:
		return records.Place{Surface: c.name, To: chat.Address{User: c.Sender}}
	}
}

// refuse says why a click did nothing. The reason may name a creator or a
// colleague, so it carries the scope of the card, unless the person is a stranger.
func (c *click) refuse(o *outbox, why error) {
	place, said := c.where(), fault.Say(why, c.member.Lang)
	if place.To.User == "" && c.member.Name != "" {
		said = c.member.Lang.T("click.refused", c.member.Name, said)
	}
	if !c.member.Scope().Covers(place.Scope) {
		place.Scope = access.Scope{}
	}
	o.put(records.Post{Place: place, For: c.member.ID, Lang: c.member.Lang, Body: plain(said)})
	if stored, _ := o.db.Post(c.post.ID); stored.Status != "" {
		o.edit(c.post.ID, func(p *records.Post) { p.Status = "" })
	}
}

// tooLate answers a press of a button that has gone: once a person, and not at all for a double click.
func (c *click) tooLate(o *outbox) error {
	key := c.label("late", string(c.post.ID), strconv.Itoa(c.button.revision), string(c.member.ID))
	if c.Now().Sub(c.post.Changed) > doubleClick && queue.First(o.tx, key) {
		o.tell(c.where(), c.member.Lang, text.P("gate.already_decided"))
	}
	return nil
}

// run checks the click against its post, and then does what the button is for.
func (c *click) run(ctx context.Context) error {
	if err := c.trace(ctx); err != nil {
		return err
	}
	offer, isOffer := c.offer()
	switch {
	case offer.Command == view.AskAccess:
		return c.askAccess(ctx)
	case !c.member.Role.Valid():
		return c.finish(ctx, func(o *outbox) error {
			place := c.where()
			place.Scope = access.Scope{}
			words, ask := strangersWelcome(c.member.Lang)
			o.put(records.Post{Place: place, Lang: c.member.Lang, Body: plain(words), View: view.View{Offers: []view.Offer{ask}}})
			return nil
		})
	case !c.member.Scope().Covers(c.post.Scope):
		return fault.New(fault.Forbidden, "click.no_access")
	case c.button.revision != c.post.Revision:
		return gate.ErrDecided
	case !isOffer && !c.button.turnsPage():
		return errUnknownButton
	}
	if c.post.Scope != (access.Scope{}) {
		switch scope, err := c.scopeOf(ctx, c.post.To); {
		case scope.Covers(c.post.Scope):
		case err != nil:
			return err
		default:
			return c.finish(ctx, func(o *outbox) error { return o.divert(c.post.ID) })
		}
	}
	ticks, err := c.ticks()
	if err != nil {
		return err
	}

	switch {
	case !isOffer:
		return c.finish(ctx, func(o *outbox) error { return c.turnPage(o, ticks) })
	case offer.Decide != nil:
		return c.decide(ctx, *offer.Decide)
	case offer.Call != nil:
		return c.call(ctx, *offer.Call)
	case offer.Recall != "":
		return c.finish(ctx, func(o *outbox) error { return c.recall(o, offer.Recall) })
	case c.member.ID != c.post.For && c.member.Role != access.Admin:
		return fault.New(fault.Forbidden, "click.not_asked")
	case offer.Command == view.Stop:
		return c.stop(ctx)
	case offer.Command == view.Dismiss:
		return c.dismiss(ctx, offer)
	default:
		return c.answer(ctx, offer)
	}
}

// trace finds the post that the button is on. A forged id, or one from another tenant or surface, finds none.
func (c *click) trace(ctx context.Context) error {
	var wellFormed, found bool
	c.button, wellFormed = parseButton(c.Button)
	if err := c.books(ctx, func(db *records.Reader) {
		c.member = whoever(db, c.name, c.Sender)
		c.post, found = db.Post(c.button.post)
	}); err != nil {
		return err
	}
	elsewhere := c.Message != "" && c.post.Sent.ID != "" && c.post.Sent != chat.Sent{Room: c.Room, ID: c.Message}
	if !wellFormed || !found || c.post.Surface != c.name || elsewhere || c.button.revision > c.post.Revision {
		c.post = records.Post{}
		return errUnknownButton
	}
	return nil
}

func (c *click) offer() (view.Offer, bool) {
	i, err := strconv.Atoi(c.button.key)
	if err != nil || i < 0 || i >= len(c.post.View.Offers) || c.button.revision != c.post.Revision {
		return view.Offer{}, false
	}
	return c.post.View.Offers[i], true
}

// ticks returns the ids of the person's ticked rows on all pages, and sets c.rows.
func (c *click) ticks() ([]string, error) {
	ticks := slices.Clone(c.post.Ticks[c.member.ID])
	if showsTicks(c.post) {
		// The page showed its saved ticks, so one that is missing was taken off.
		for _, row := range pageOf(c.post, c.button.page, c.adapter.Limits()).rows {
			ticks = slices.DeleteFunc(ticks, func(id string) bool { return id == row.ID })
		}
	}
	ticks = slices.Compact(slices.Sorted(slices.Values(append(ticks, c.Ticked...))))
	c.rows = nil
	for i, row := range c.post.View.Rows {
		if row.Tickable && slices.Contains(ticks, rowID(c.post, i)) {
			c.rows = append(c.rows, row)
		}
	}
	if len(c.rows) != len(ticks) {
		return nil, fault.New(fault.Invalid, "click.unoffered_tick")
	}
	return ticks, nil
}

func (c *click) turnPage(o *outbox, ticks []string) error {
	o.edit(c.post.ID, func(p *records.Post) {
		switch p.Page = c.button.page; c.button.key {
		case nextPage:
			p.Page++
		case previousPage:
			p.Page--
		case clearTicks:
			ticks = nil
		}
		if p.Ticks == nil {
			p.Ticks = map[access.MemberID][]string{}
		}
		p.Ticks[c.member.ID] = ticks
	})
	return nil
}

func (c *click) recall(o *outbox, id access.ProposalID) error {
	p, _ := o.db.Proposal(id)
	if p.State != records.Open || !c.post.Scope.Covers(p.Scope) {
		return fault.New(fault.Conflict, "gate.already_decided")
	}
	o.recall(p, records.Post{Place: c.post.Place, For: p.Requester, Lang: p.Lang})
	return nil
}

func (s *Surface) clickGivenUp(tx store.Tx, w store.Work, why error) error {
	pressed, err := queue.Decode[chat.Click](w)
	if err != nil {
		return err
	}
	o := s.outbox(tx)
	c := &click{Surface: s, Click: pressed, member: o.whoever(s.name, pressed.Sender)}
	c.button, _ = parseButton(pressed.Button)
	c.post, _ = o.db.Post(c.button.post)
	c.post.Scope = access.Scope{}
	c.refuse(o, why)
	return nil
}
