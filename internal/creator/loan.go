package creator

import (
	"cmp"
	"time"
)

// Lender is the source whose terms let its data be kept only for a time.
const Lender = "YouTube API"

// A Loan marks a record that holds the [Lender]'s data.
type Loan struct {
	Since time.Time `json:"since"`
	// Own is what all other sources have said of the fields that are lent.
	Own Creator `json:"own,omitzero"`
}

// lendable returns the fields of c that a loan can cover. How the account is found is not among them.
func (c Creator) lendable() Creator {
	return Creator{
		Name: c.Name, Country: c.Country, Language: c.Language, Categories: c.Categories, Bio: c.Bio,
		Followers: c.Followers, AvgViews: c.AvgViews, AvgLikes: c.AvgLikes, AvgComments: c.AvgComments,
	}
}

// Figures returns the places of c's counts, each of which may be nil.
func (c *Creator) Figures() [4]**Figure {
	return [...]**Figure{&c.Followers, &c.AvgViews, &c.AvgLikes, &c.AvgComments}
}

// Lent returns when c's oldest lent data was read, or the zero time if it has none.
func (c Creator) Lent() (since time.Time) {
	if c.Loan != nil {
		return c.Loan.Since
	}
	// Without a loan, only a figure says where it is from.
	for _, place := range c.Figures() {
		if f := *place; f != nil && f.Source == Lender && (since.IsZero() || f.AsOf.Before(since)) {
			since = f.AsOf
		}
	}
	return since
}

// Returned returns c as it would be had nothing been lent.
func (c Creator) Returned() Creator {
	if c.Loan != nil {
		own := c.Loan.Own
		c.Name, c.Country, c.Language, c.Categories, c.Bio = cmp.Or(own.Name, c.label()), own.Country, own.Language, own.Categories, own.Bio
		c.Followers, c.AvgViews, c.AvgLikes, c.AvgComments, c.Loan = own.Followers, own.AvgViews, own.AvgLikes, own.AvgComments, nil
	}
	for _, place := range c.Figures() {
		if f := *place; f != nil && f.Source == Lender {
			*place = nil
		}
	}
	return c
}

// Merge returns what is known once seen is added to c, which keeps its id.
// A figure yields to a different one that is no older. Lists grow. A loan
// replaces an earlier one whole, and keeps aside whatever it covers.
func (c Creator) Merge(seen Creator) Creator {
	ours, theirs := c.Lent(), seen.Lent()
	if ours.IsZero() && theirs.IsZero() {
		return c.with(seen)
	}
	own := c.Returned().with(seen.Returned())
	if own.Name == own.label() {
		own.Name = ""
	}
	if !theirs.IsZero() {
		c = c.Returned()
	}
	c = c.with(seen)
	c.Loan = &Loan{Since: cmp.Or(theirs, ours), Own: own.lendable()}
	return c
}

// sameLoan reports whether a and b were lent at one time, over the same data of their own.
func sameLoan(a, b *Creator) bool {
	if a.Loan == nil && b.Loan == nil {
		return true
	}
	ours, theirs := a.Returned(), b.Returned()
	return a.Lent().Equal(b.Lent()) && ours.Name == theirs.Name && ours.claims() == theirs.claims()
}

// Renewed returns c with its lent data replaced by a fresh reading. Nobody
// asked for that reading, so what another source has said since is not covered.
func (c Creator) Renewed(fresh Creator) Creator {
	own, renewed := c.Returned(), c.Merge(fresh)
	keep := func(to *string, shown, said string) {
		if shown == said && said != "" && said != own.label() {
			*to = said
		}
	}
	keep(&renewed.Name, c.Name, own.Name)
	keep(&renewed.Country, c.Country, own.Country)
	keep(&renewed.Language, c.Language, own.Language)
	keep(&renewed.Bio, c.Bio, own.Bio)
	for i, place := range c.Figures() {
		if f := *place; f != nil && f.Source != Lender {
			*renewed.Figures()[i] = f
		}
	}
	return renewed
}
