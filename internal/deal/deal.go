// Package deal holds what was agreed with a creator and what came of it: terms,
// posts, their figures, and what those add up to against a brief's KPIs. It does no I/O.
//
// A stage never contradicts the posts, and a figure that is missing is unknown, never zero.
package deal

import (
	"cmp"
	"slices"
	"time"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/fault"
	"daren/internal/money"
	"daren/internal/quote"
	"daren/internal/text"
)

// A Deal is one creator's work for one project.
type Deal struct {
	Project  campaign.ProjectID `json:"project"`
	Creator  creator.ID         `json:"creator"`
	Number   int                `json:"number"` // the candidate's
	Name     string             `json:"name"`
	Platform creator.Platform   `json:"platform"`
	Stage    Stage              `json:"stage"`
	Price    money.Amount       `json:"client_price,omitzero"`
	PriceTax quote.Tax          `json:"client_price_tax,omitempty"` // if empty, as the cost; see [ClientPrice]
	Posts    []Post             `json:"posts"`                      // at least one

	Cost    money.Amount `json:"cost,omitzero"`        // private: the agency's net cost
	Terms   string       `json:"terms,omitempty"`      // private: rights, exclusivity, payment
	Untaxed bool         `json:"before_tax,omitempty"` // private: tax comes on top of Cost, at a rate that nobody has said
	Noted   Stamp        `json:"noted,omitzero"`       // private: of the prices and terms
}

// A Stamp says who told Daren something, and when.
type Stamp struct {
	By access.MemberID `json:"by"`
	At time.Time       `json:"at"`
}

// A Post is one deliverable. In a client's room it has only its format until it is out.
type Post struct {
	Format     string    `json:"format,omitempty"` // tells it from the deal's others
	DraftDue   quote.Day `json:"draft_due,omitempty"`
	PublishDue quote.Day `json:"publish_due,omitempty"`

	Draft   string `json:"draft,omitempty"` // private: a link, or a word on where it is
	Drafted Stamp  `json:"drafted,omitzero"`

	Link      string    `json:"link,omitempty"`
	Published quote.Day `json:"published,omitempty"`
	Linked    Stamp     `json:"linked,omitzero"`
	Figures   Figures   `json:"figures,omitempty"`
}

// Out reports whether the post has been published.
func (p Post) Out() bool { return p.Link != "" }

// Out returns how many of the deal's posts have been published.
func (d Deal) Out() (n int) {
	for _, p := range d.Posts {
		if p.Out() {
			n++
		}
	}
	return n
}

// Margin returns the client price less the cost. It is unknown if either is, or their currencies differ.
func (d Deal) Margin() money.Amount {
	margin, _ := d.Price.Sub(d.Cost)
	return margin
}

// Label names one of the deal's posts: by the creator alone, if it is their only one.
func (d Deal) Label(p Post) string {
	if len(d.Posts) == 1 {
		return d.Name
	}
	return d.Name + " " + p.Format
}

// Move brings the deal to a stage or, given none, to the one that its posts imply.
func (d *Deal) Move(to Stage) error {
	to = cmp.Or(to, d.implied())
	switch out := d.Out(); {
	case to != d.Stage && !slices.Contains(d.Stage.next(), to):
		return fault.New(fault.Conflict, "deal.illegal_move", d.Name, d.Stage, to)
	case out < len(d.Posts) && to.Reached(Published):
		return fault.New(fault.Conflict, "deal.needs_links", d.Name, to)
	case out > 0 && !to.Reached(Producing), out == len(d.Posts) && !to.Reached(Published):
		return fault.New(fault.Conflict, "deal.is_out", d.Name, to)
	}
	d.Stage = to
	return nil
}

func (d Deal) implied() Stage {
	drafted := slices.ContainsFunc(d.Posts, func(p Post) bool { return p.Draft != "" })
	switch out := d.Out(); {
	case out == len(d.Posts) && d.Stage == Completed:
		return Completed
	case out == len(d.Posts):
		return Published
	case out > 0, d.Stage.Reached(Producing), drafted && d.Stage.Agreed():
		return Producing
	}
	return cmp.Or(d.Stage, Negotiating)
}

// Deliver makes formats the deal's posts, and keeps what is known of those that stay.
func (d *Deal) Deliver(formats []string) error {
	old, posts := slices.Clone(d.Posts), make([]Post, len(formats))
	for i, format := range formats {
		if slices.ContainsFunc(formats[:i], Post{Format: format}.is) {
			return fault.New(fault.Invalid, "deal.same_format", format)
		}
		// A deal's only post is the first of the new ones, whatever it was called.
		at := slices.IndexFunc(old, func(p Post) bool { return p.is(format) })
		if at < 0 && len(old) == 1 && len(d.Posts) == 1 && !slices.ContainsFunc(formats, old[0].is) {
			at = 0
		}
		if at >= 0 {
			posts[i] = old[at]
			old = slices.Delete(old, at, at+1)
		}
		posts[i].Format = format
	}
	if at := slices.IndexFunc(old, Post.Out); at >= 0 {
		return fault.New(fault.Conflict, "deal.drops_post", d.Label(old[at]))
	}
	d.Posts = posts
	return nil
}

func (p Post) is(format string) bool { return creator.Loose(p.Format) == creator.Loose(format) }

// Post returns the post that a format names or, with none, the only one that fits.
func (d *Deal) Post(format string, fits func(Post) bool) (*Post, error) {
	var matches []*Post
	formats := make([]string, len(d.Posts))
	for i, p := range d.Posts {
		formats[i] = p.Format
		if len(d.Posts) == 1 && (format == "" || p.Format == "") || format == "" && fits(p) || format != "" && p.is(format) {
			matches = append(matches, &d.Posts[i])
		}
	}
	if len(matches) != 1 {
		return nil, fault.New(fault.Invalid, "deal.which_post", d.Name, text.Dots(formats...))
	}
	return matches[0], nil
}
