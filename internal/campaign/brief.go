package campaign

import (
	"time"

	"daren/internal/access"
	"daren/internal/creator"
	"daren/internal/fault"
	"daren/internal/money"
	"daren/internal/text"
)

// A Brief is what the client wants. An empty field is not yet decided.
// What code goes by is typed; what only people read is kept in their words.
type Brief struct {
	Product       string   `json:"product,omitempty"`
	ProductInfo   string   `json:"product_info,omitempty"` // its link and price
	SellingPoints []string `json:"selling_points,omitempty"`
	Competitors   []string `json:"competitors,omitempty"`
	Goal          string   `json:"goal,omitempty"`
	KPIs          string   `json:"kpis,omitempty"`

	Platforms []creator.Platform `json:"platforms,omitempty"`
	Countries []string           `json:"countries,omitempty"` // ISO 3166-1 alpha-2
	Languages []string           `json:"languages,omitempty"` // BCP 47
	Audience  string             `json:"audience,omitempty"`  // age, gender and share in the market

	Categories    []string `json:"categories,omitempty"`
	Followers     Range    `json:"followers,omitzero"`
	MinViews      int64    `json:"min_views,omitempty"`
	MinEngagement string   `json:"min_engagement,omitempty"` // percent, as a decimal
	CreatorCount  int64    `json:"creator_count,omitempty"`
	Tiers         TierMix  `json:"tiers,omitempty"`
	References    []string `json:"references,omitempty"` // private: accounts to resemble, or that are wished for

	Budget   money.Amount `json:"budget,omitzero"`
	MaxPrice money.Amount `json:"max_price,omitzero"` // for one creator
	Payment  string       `json:"payment,omitempty"`  // private: tax, fee or commission, and stages

	Formats []string `json:"formats,omitempty"`
	Content string   `json:"content,omitempty"` // what to say and not, tags, review and samples
	Rights  string   `json:"rights,omitempty"`  // use, term and exclusivity

	Deadline string `json:"deadline,omitempty"` // for the shortlist, as YYYY-MM-DD
	Schedule string `json:"schedule,omitempty"` // drafts, publishing and embargo

	// Preferred names the fields that are wishes. The others are must-haves.
	Preferred []string `json:"preferred,omitempty"`
	Notes     string   `json:"notes,omitempty"` // private
}

// Check refuses a brief that contradicts itself.
func (b Brief) Check() error {
	if b.Budget.IsZero() || b.MaxPrice.IsZero() {
		return nil
	}
	if order, err := b.MaxPrice.Cmp(b.Budget); err == nil && order > 0 {
		return fault.New(fault.Invalid, "brief.price_above_budget", b.MaxPrice, b.Budget)
	}
	return nil
}

// A BriefVersion is a project's brief as it was saved once. Versions count from 1.
type BriefVersion struct {
	Project ProjectID       `json:"project"`
	Version int             `json:"version"`
	Author  access.MemberID `json:"author"`
	At      time.Time       `json:"at"`
	Undoes  int             `json:"undoes,omitempty"` // the version that this one takes back
	Brief
}

// A Range is a span of counts, ends included. An end of 0 is open.
type Range struct {
	Min int64 `json:"min,omitempty"`
	Max int64 `json:"max,omitempty"`
}

// Contains reports whether n is in the range.
func (r Range) Contains(n int64) bool { return n >= r.Min && (r.Max == 0 || n <= r.Max) }

// Say implements [text.Sayer].
func (r Range) Say(l text.Lang) string {
	switch {
	case r == Range{}:
		return ""
	case r.Max == 0:
		return l.T("range.from", l.Count(r.Min))
	case r.Min == 0:
		return l.T("range.up_to", l.Count(r.Max))
	default:
		return l.Count(r.Min) + "–" + l.Count(r.Max)
	}
}
