// Package creator holds what Daren knows about creators, and the rules for
// telling them apart and merging what is learned. It does no I/O.
//
// One account is one record, whether it came from a link, a handle or a sheet.
// A name alone never joins two records, and unknown never overwrites known.
package creator

import (
	"cmp"
	"slices"
	"time"

	"daren/internal/geo"
	"daren/internal/money"
	"daren/internal/text"
)

// An ID names one account on one platform within a tenant's library.
type ID string

// A Creator is one account. An empty or nil field is unknown, which is never zero.
// Its JSON is the stored form, contacts and all, and is not for showing.
// Records share their slices and figures, so replace those and never edit them.
type Creator struct {
	ID         ID       `json:"id"`
	Platform   Platform `json:"platform"`
	Name       string   `json:"name"`
	Handle     string   `json:"handle,omitempty"`      // without its @
	PlatformID string   `json:"platform_id,omitempty"` // the platform's own, which outlives a handle
	Link       string   `json:"link,omitempty"`

	Country         string   `json:"country,omitempty"`          // ISO 3166-1 alpha-2
	AudienceCountry string   `json:"audience_country,omitempty"` // where most of the audience is
	Language        string   `json:"language,omitempty"`         // a base tag, such as de
	Categories      []string `json:"categories,omitempty"`
	Bio             string   `json:"bio,omitempty"`

	Followers   *Figure `json:"followers,omitempty"`
	AvgViews    *Figure `json:"avg_views,omitempty"`
	AvgLikes    *Figure `json:"avg_likes,omitempty"`
	AvgComments *Figure `json:"avg_comments,omitempty"`
	Engagement  *Rate   `json:"engagement,omitempty"` // as a source stated it; see [Creator.EngagementRate]
	Price       *Price  `json:"price,omitempty"`      // from a rate card

	Contacts []Contact `json:"contacts,omitempty"`
	Notes    string    `json:"notes,omitempty"`

	Loan *Loan `json:"loan,omitempty"`

	Origin   Origin `json:"origin,omitzero"`
	Formerly []ID   `json:"formerly,omitempty"` // records that turned out to be this account
	SameAs   ID     `json:"same_as,omitempty"`  // set on what is left of such a record
}

// IDs returns the ids under which anything about c may be stored, the present one first.
func (c Creator) IDs() []ID { return append([]ID{c.ID}, c.Formerly...) }

// A Figure is a count, with where and when it was learned.
type Figure struct {
	Value  int64     `json:"value"`
	Source string    `json:"source"`
	AsOf   time.Time `json:"as_of"`
}

// A Price is a rate-card price, with where and when it was learned.
type Price struct {
	Amount money.Amount `json:"amount"`
	Source string       `json:"source"`
	AsOf   time.Time    `json:"as_of"`
}

// A Contact is a way to reach a creator. It prints masked.
type Contact struct {
	Kind  ContactKind `json:"kind"`
	Value string      `json:"value"`
}

// A ContactKind says how a [Contact] is used.
type ContactKind string

// The kinds of contact.
const (
	Email ContactKind = "email"
	Phone ContactKind = "phone"
	Chat  ContactKind = "chat" // WeChat, WhatsApp or anything else that a sheet gives
)

func (c Contact) String() string { return string(c.Kind) + " " + text.Masked }

// Say returns the kind of contact in l, with the value masked.
func (c Contact) Say(l text.Lang) string {
	switch c.Kind {
	case Email:
		return l.T("creator.email", text.Masked)
	case Phone:
		return l.T("creator.phone", text.Masked)
	default:
		return l.T("creator.chat", text.Masked)
	}
}

// Market returns the country that a campaign reaches through c: the
// audience's if that is known, or else the creator's own.
func (c Creator) Market() string { return cmp.Or(c.AudienceCountry, c.Country) }

// Facts returns the first line of a card's row after the name: 英国 · 32.4万粉.
func (c Creator) Facts(l text.Lang) string {
	place := geo.Name(c.Country, l)
	if c.Country == "" && c.AudienceCountry != "" {
		place = l.T("creator.audience", geo.Name(c.AudienceCountry, l))
	}
	if c.Followers == nil {
		return text.Dots(place, l.T("creator.followers_unknown"))
	}
	return text.Dots(place, l.T("creator.followers", l.Count(c.Followers.Value)))
}

// Matches reports whether ref is c's name, handle, id or profile link as a
// person would type it. Namesakes all match, so callers count the matches.
func (c Creator) Matches(ref string) bool {
	if account, ok := ParseLink(ref); ok {
		own := c.Keys()
		return slices.ContainsFunc(account.Creator().Keys(), func(k Key) bool { return slices.Contains(own, k) })
	}
	want := Loose(ref)
	return want != "" && (want == Loose(c.Name) || want == Loose(c.Handle) || want == Loose(c.PlatformID) || ID(ref) == c.ID)
}

// Loose returns the spelling by which typed names are compared. A name that is
// all emoji or punctuation stays as it is.
func Loose(name string) string { return cmp.Or(text.Fold(name), text.Clean(name)) }
