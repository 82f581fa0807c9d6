// Package provider says what a source of creator data sells, what that costs
// and how a call to one can fail.
//
// Everything here is in Daren's own units. A client converts once, as it
// decodes: counts are whole, shares are percentage points, and nil is unknown.
package provider

import (
	"context"
	"encoding/json"
	"strings"

	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/fault"
	"daren/internal/text"
)

// A Provider sells creator data to one tenant. Search and Read cost what Quote
// last said, and are sent once. Their error means that nothing was charged,
// unless [PossiblyCharged] says otherwise.
type Provider interface {
	text.Sayer
	// Name is what the argument "source" calls it.
	Name() string
	// Covers reports whether it can search a platform.
	Covers(creator.Platform) bool
	// Admit returns a fault if it cannot run a query.
	Admit(Query) error
	// Knows reports whether it can be asked about a creator.
	Knows(creator.Creator) bool

	// Quote is free. It prices those of the items that the provider sells.
	Quote(context.Context, ...Item) (Quote, error)
	// Pace waits until the rate limit allows one more Search or Read.
	Pace(context.Context) error
	// Search returns at most limit rows that are charged for, from a cursor that it gave earlier, if any.
	Search(ctx context.Context, q Query, limit int, from Cursor) (Page, error)
	// Read buys one item about one creator.
	Read(context.Context, Item, Subject) (Reading, error)
}

// A Repricer is a provider whose prices can change while a job runs.
type Repricer interface {
	// Price is free, and at most a minute old. It reports whether the item is still sold.
	Price(context.Context, Item) (price Credits, sold bool, err error)
}

// Honours returns an error unless p still sells an item for the price that was
// approved, or less. Nothing has been bought, so the error is never possibly charged.
func Honours(ctx context.Context, p Provider, item Item, approved Credits) error {
	repricer, can := p.(Repricer)
	if !can {
		return nil
	}
	switch price, sold, err := repricer.Price(ctx, item); {
	case err != nil && (PossiblyCharged(err) || TroubleOf(err) == ""):
		return &Error{Provider: p, Trouble: Unreachable, Detail: "no price: " + err.Error()}
	case err != nil:
		return err
	case !sold || price > approved:
		return &Error{Provider: p, Trouble: Dearer}
	}
	return nil
}

// An Item is something that has a price.
type Item string

// The items. All but Search are reads about one creator.
const (
	Search   Item = "search" // priced for each row returned
	Profile  Item = "profile"
	Audience Item = "audience"
	Content  Item = "content"
	Deals    Item = "deals"
	Contacts Item = "contacts"
)

// Say returns the name of a read in l.
func (i Item) Say(l text.Lang) string {
	switch i {
	case Audience:
		return l.T("provider.item.audience")
	case Content:
		return l.T("provider.item.content")
	case Deals:
		return l.T("provider.item.deals")
	case Contacts:
		return l.T("provider.item.contacts")
	default:
		return l.T("provider.item.profile")
	}
}

// A Query says which creators are wanted. An empty field allows all.
type Query struct {
	Text          string             `json:"query,omitempty"`
	Platforms     []creator.Platform `json:"platforms,omitempty"`
	Categories    []string           `json:"categories,omitempty"`
	Countries     []string           `json:"countries,omitempty"`
	Languages     []string           `json:"languages,omitempty"`
	Followers     campaign.Range     `json:"followers,omitzero"`
	MinViews      int64              `json:"min_views,omitempty"`
	MinEngagement float64            `json:"min_engagement,omitempty"` // percent
}

// Keywords returns the words to search for, any of which may match.
func (q Query) Keywords() []string {
	if q.Text != "" {
		return []string{q.Text}
	}
	return q.Categories
}

// A Cursor is where a search left off. Only its provider can read it.
type Cursor = json.RawMessage

// A Page is what one search found.
type Page struct {
	Rows []Subject `json:"rows"`
	Next Cursor    `json:"next,omitempty"` // nil at the end
}

// A Subject is a creator as a provider is asked about them, or lists them.
type Subject struct {
	creator.Creator
	// Token is the provider's own id for a row whose name is masked, and which
	// has no link. Any read about it tells who it is.
	Token string `json:"token,omitempty"`
}

// Masked reports whether only the provider knows who the subject is.
func (s Subject) Masked() bool { return s.Token != "" }

// Library is the name of the free source, which is no provider.
const Library = "library"

// A Set is one tenant's providers, the preferred one first.
type Set []Provider

// Names returns what the argument "source" calls each provider.
func (s Set) Names() (names []string) {
	for _, p := range s {
		names = append(names, p.Name())
	}
	return names
}

// Named returns the provider that a person or a model means by name.
func (s Set) Named(name string) (Provider, error) {
	const longestName = 40
	for _, p := range s {
		for _, known := range []string{p.Name(), p.Say(text.ZH), p.Say(text.EN)} {
			if wanted := text.Fold(name); len(wanted) >= len("nox") && strings.HasPrefix(text.Fold(known), wanted) {
				return p, nil
			}
		}
	}
	return nil, fault.New(fault.Invalid, "provider.unknown", text.Clip(name, longestName), text.EN.List(append([]string{Library}, s.Names()...)))
}

// Label returns what people call a provider, which may have left the config since it was used.
func (s Set) Label(name string, l text.Lang) string {
	if p, err := s.Named(name); err == nil {
		return p.Say(l)
	}
	return name
}

// Pace waits for a provider's rate limit. If there is no such provider, the call will say so.
func (s Set) Pace(ctx context.Context, name string) error {
	if p, err := s.Named(name); err == nil {
		return p.Pace(ctx)
	}
	return nil
}
