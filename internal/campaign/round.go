package campaign

import (
	"cmp"
	"slices"
	"time"

	"daren/internal/access"
	"daren/internal/creator"
	"daren/internal/fault"
	"daren/internal/money"
	"daren/internal/quote"
)

// A Shortlist is one confirmed round, frozen with the brief, figures and prices
// that it was judged on. After that it only gains a sending and verdicts.
type Shortlist struct {
	Project      ProjectID       `json:"project"`
	Round        int             `json:"round"`
	ID           string          `json:"id"` // tells it from a withdrawn round of the same number
	BriefVersion int             `json:"brief_version"`
	Budget       money.Amount    `json:"budget,omitzero"`
	Rates        []Rate          `json:"rates,omitempty"` // private
	Creators     []Pick          `json:"creators"`
	By           access.MemberID `json:"by,omitempty"`
	At           time.Time       `json:"at"`
	Sent         Sending         `json:"sent,omitzero"`
	Refigured    bool            `json:"refigured,omitempty"` // figures on loan have been replaced since
}

// A Sending is the latest time that a round went to the client's room.
type Sending struct {
	Card int       `json:"card"` // counts from 1; each card replaces the one before
	At   time.Time `json:"at"`
}

// A Pick is a candidate as a round froze them.
type Pick struct {
	Number  int             `json:"number"`
	Account creator.Creator `json:"account"` // only what [Public] keeps
	Price   quote.Price     `json:"price"`
	Quote   quote.Quote     `json:"quote,omitzero"` // private
	Pitch   Pitch           `json:"pitch,omitzero"`
	Verdict Verdict         `json:"verdict,omitzero"`
}

// Public returns what anyone can see of a creator on their own page. It leaves
// out sources too, since a sheet's name may be another customer's. Only a loan stays known as one.
func Public(c creator.Creator) creator.Creator {
	figure := func(f *creator.Figure) *creator.Figure {
		if f == nil {
			return nil
		}
		if f.Source == creator.Lender {
			return f
		}
		return &creator.Figure{Value: f.Value, AsOf: f.AsOf}
	}
	public := creator.Creator{
		ID: c.ID, Platform: c.Platform, Name: c.Name, Handle: c.Handle, PlatformID: c.PlatformID, Link: c.Profile(),
		Country: c.Country, AudienceCountry: c.AudienceCountry, Categories: c.Categories,
		Followers: figure(c.Followers), AvgViews: figure(c.AvgViews), AvgLikes: figure(c.AvgLikes), AvgComments: figure(c.AvgComments),
	}
	if r := c.Engagement; r != nil {
		public.Engagement = &creator.Rate{Percent: r.Percent, Formula: r.Formula, AsOf: r.AsOf}
	}
	return public
}

// Renew replaces the pick's lent figures, which may not be kept, with those that the creator has now.
func (p *Pick) Renew(c creator.Creator) {
	now := Public(c)
	for i, place := range p.Account.Figures() {
		if f := *place; f != nil && f.Source == creator.Lender {
			*place = *now.Figures()[i]
		}
	}
}

// CPM returns the client price of a thousand views, which stand in for impressions.
func (p Pick) CPM() money.Amount {
	if p.Account.AvgViews == nil {
		return money.Amount{}
	}
	return p.Price.CPM(p.Account.AvgViews.Value)
}

// CPE returns the client price of one like or comment.
func (p Pick) CPE() money.Amount {
	if p.Account.AvgLikes == nil || p.Account.AvgComments == nil {
		return money.Amount{}
	}
	return p.Price.Per(p.Account.AvgLikes.Value + p.Account.AvgComments.Value)
}

// Repriced reports whether a price would tell the client something that the pick does not.
func (p Pick) Repriced(price quote.Price) bool {
	old, fresh := p.Price.ForClient(), price.ForClient()
	same := fresh.Client.Equal(old.Client) && fresh.Format == old.Format && fresh.Tax == old.Tax
	return !fresh.Client.IsZero() && (!same || old.Estimate && !fresh.Estimate)
}

// Admit adds a candidate to a round that is being made. One whom an earlier
// round holds can come again only at a new price.
func (s *Shortlist) Admit(c Candidate, pick Pick, earlier []Shortlist) error {
	_, old, again := LatestPick(earlier, c.Number)
	switch {
	case again && !old.Repriced(pick.Price):
		return fault.New(fault.Conflict, "candidate.frozen", c.Name, c.Round)
	case !again && !c.Ready():
		return fault.New(fault.Conflict, "candidate.not_approved", c.Name, c.Selection)
	}
	s.Creators = append(s.Creators, pick)
	slices.SortFunc(s.Creators, func(a, b Pick) int { return a.Number - b.Number })
	return nil
}

// Pick returns the row with a number.
func (s Shortlist) Pick(number int) (pick Pick, found bool) {
	if at := slices.IndexFunc(s.Creators, func(p Pick) bool { return p.Number == number }); at >= 0 {
		return s.Creators[at], true
	}
	return pick, false
}

// LatestPick returns a row from the last of rounds that has it.
func LatestPick(rounds []Shortlist, number int) (Shortlist, Pick, bool) {
	for _, round := range slices.Backward(rounds) {
		if pick, found := round.Pick(number); found {
			return round, pick, true
		}
	}
	return Shortlist{}, Pick{}, false
}

// WasSent reports whether the client's room may see the round.
func (s Shortlist) WasSent() bool { return s.Sent.Card > 0 }

// SelectionOf returns how far one of the round's picks has come.
func (s Shortlist) SelectionOf(p Pick) Selection {
	if s.WasSent() {
		return cmp.Or(p.Verdict.Selection, Submitted)
	}
	return cmp.Or(p.Verdict.Selection, Approved)
}

// CheckReopen refuses to take back a round that something later depends on.
func (s Shortlist) CheckReopen(rounds []Shortlist) error {
	switch {
	case s.WasSent() || slices.ContainsFunc(s.Creators, func(p Pick) bool { return p.Verdict.Selection != "" }):
		return fault.New(fault.Conflict, "round.client_has_it", s.Round)
	case s.Round < len(rounds):
		return fault.New(fault.Conflict, "round.not_last", s.Round)
	}
	return nil
}

// SignOffDays is how long a client may decide a round after it was sent.
const SignOffDays = 14

// Closes returns when the client's time to decide ends.
func (s Shortlist) Closes() time.Time { return s.Sent.At.Add(SignOffDays * 24 * time.Hour) }

// CheckSignOff refuses a client's decision that comes too late, or from a
// card that a newer one has replaced. A card of 0 is a decision made on none.
func (s Shortlist) CheckSignOff(card int, now time.Time) error {
	switch {
	case card != 0 && card != s.Sent.Card:
		return fault.New(fault.Conflict, "round.card_replaced", s.Round)
	case now.After(s.Closes()):
		return fault.New(fault.Conflict, "round.card_expired", s.Round, SignOffDays)
	}
	return nil
}
