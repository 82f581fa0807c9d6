package index

import (
	"math"
	"slices"

	"github.com/RoaringBitmap/roaring/v2"

	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/money"
	"daren/internal/text"
)

// Criteria say which creators are wanted. An empty field allows all.
// A creator whose country or followers are unknown fails that filter. One
// whose language, views, engagement or price are unknown passes, since few sheets say.
type Criteria struct {
	Text          string             `json:"query,omitempty"`
	Platforms     []creator.Platform `json:"platforms,omitempty"`
	Categories    []string           `json:"categories,omitempty"`
	Countries     []string           `json:"countries,omitempty"`
	Languages     []string           `json:"languages,omitempty"`
	Followers     campaign.Range     `json:"followers,omitzero"`
	MinViews      int64              `json:"min_views,omitempty"`
	MinEngagement float64            `json:"min_engagement,omitempty"` // percent
	MaxPrice      money.Amount       `json:"max_price,omitzero"`
}

// A Filter names a field of [Criteria].
type Filter string

// The filters, in the order in which they narrow a search.
const (
	ByPlatform   Filter = "platform"
	ByText       Filter = "query"
	ByCategory   Filter = "categories"
	ByCountry    Filter = "countries"
	ByLanguage   Filter = "languages"
	ByFollowers  Filter = "followers"
	ByViews      Filter = "min_views"
	ByEngagement Filter = "min_engagement"
	ByPrice      Filter = "max_price"
)

// Filters returns the filters that c sets.
func (c Criteria) Filters() []Filter {
	set := map[Filter]bool{
		ByPlatform: len(c.Platforms) > 0, ByText: c.Text != "", ByCategory: len(c.Categories) > 0, ByCountry: len(c.Countries) > 0,
		ByLanguage: len(c.Languages) > 0, ByFollowers: c.Followers != campaign.Range{}, ByViews: c.MinViews > 0,
		ByEngagement: c.MinEngagement > 0, ByPrice: !c.MaxPrice.IsZero(),
	}
	all := []Filter{ByPlatform, ByText, ByCategory, ByCountry, ByLanguage, ByFollowers, ByViews, ByEngagement, ByPrice}
	return slices.DeleteFunc(all, func(f Filter) bool { return !set[f] })
}

// A Query is one search.
type Query struct {
	Criteria
	Like    *creator.Creator // rank by likeness to this creator, who is left out
	Exclude map[creator.ID]Cause
	Limit   int
}

// A Cause is the caller's word for why a creator is left out.
type Cause string

// A Match is a way in which a creator fits.
type Match string

// The matches.
const (
	Named       Match = "named"    // the query is the name, handle, id or link
	SoundsLike  Match = "sound"    // the query is the name in pinyin or other characters
	NameHas     Match = "name"     // the name holds a word of the query
	CategoryHas Match = "category" // a category is the word, or means the same
	BioHas      Match = "bio"
	SameMarket  Match = "market"
)

// A Reason is a match, with the word of the query that it is for.
type Reason struct {
	Match Match
	Word  string
}

// What each match adds to a creator's score. A word's own spelling counts on
// top of its topic, so that 手机 ranks phone reviewers above other gadgets.
const (
	namedScore    = 1000
	soundScore    = 300
	prefixScore   = 60
	categoryScore = 30
	bioScore      = 10
	nameScore     = 8
	exactScore    = 6
	marketScore   = 6
)

// A signal is some rows that fit for one reason.
type signal struct {
	Reason
	rows  *roaring.Bitmap
	score int16
}

// A pass is one query applied to one part.
type pass struct {
	part
	signals  []signal
	named    *roaring.Bitmap // those whom the text asks for by name
	excluded *roaring.Bitmap
	passing  []*roaring.Bitmap // for each filter
	unsure   []*roaring.Bitmap // likewise: passing, or failing only for want of the figure
}

func (p *pass) note(m Match, word string, score int16, rows *roaring.Bitmap) *roaring.Bitmap {
	if !rows.IsEmpty() {
		p.signals = append(p.signals, signal{Reason{m, word}, rows, score})
	}
	return rows
}

func (p *pass) apply(c Criteria, f Filter) {
	var rows, lacking *roaring.Bitmap
	switch f {
	case ByPlatform:
		rows = roaring.New()
		for _, platform := range c.Platforms {
			rows.Or(p.oneOf(onPlatform, string(platform)))
		}
	case ByText:
		rows = p.matchText(c.Text)
	case ByCategory:
		rows = roaring.New()
		for _, category := range c.Categories[:min(len(c.Categories), mostTerms)] {
			rows.Or(p.matchTerms(parse(category), false))
		}
	case ByCountry:
		rows, lacking = p.oneOf(inMarket, c.Countries...), p.oneOf(inMarket, "")
	case ByLanguage:
		rows = p.oneOf(inLanguage, append([]string{""}, c.Languages...)...)
	case ByFollowers:
		most := c.Followers.Max
		if most == 0 {
			most = math.MaxInt64
		}
		rows, lacking = within(p.followers, c.Followers.Min, most), within(p.followers, unknown, unknown)
	case ByViews:
		rows = roaring.AndNot(p.live, within(p.views, 0, c.MinViews-1))
	case ByEngagement:
		rows = roaring.AndNot(p.live, within(p.engagement, 0, max(1, hundredths(c.MinEngagement))-1))
	case ByPrice:
		rows = roaring.AndNot(p.live, p.dearer(c.MaxPrice))
	}
	p.passing = append(p.passing, rows)
	if lacking != nil {
		rows = roaring.Or(rows, lacking)
	}
	p.unsure = append(p.unsure, rows)
}

func (p *pass) matchText(query string) *roaring.Bitmap {
	if account, ok := creator.ParseLink(query); ok {
		p.named = roaring.And(p.oneOf(wholeName, account.Creator().Spellings()...), p.oneOf(onPlatform, string(account.Platform)))
		return p.note(Named, "", namedScore, p.named)
	}
	whole, terms := creator.Loose(query), parse(query)
	p.named = p.note(Named, "", namedScore, p.oneOf(wholeName, whole))
	rows := roaring.Or(p.named, p.matchTerms(terms, true))
	if len(terms) == 0 && len(runs(query)) > 0 && p.named.IsEmpty() {
		return p.live // only filler, such as "YouTube creators"
	}
	if hasTopic(terms) && len(terms) == 1 {
		p.named = roaring.New() // the topic is meant, even if someone bears its name
		return rows
	}
	if len(whole) >= len("abc") {
		rows.Or(p.note(NameHas, query, prefixScore, p.starting(wholeName, whole)))
	}
	if key := text.Sound(query); len(key) > len("abc") {
		rows.Or(p.note(SoundsLike, "", soundScore, roaring.AndNot(p.oneOf(sound, key), p.named)))
	}
	if p.named.IsEmpty() && !hasTopic(terms) && rows.AndCardinality(p.live) <= mostHidden {
		p.named = rows // part of a name, which few have
	}
	return rows
}

// matchTerms returns the rows on any topic that the terms name, and lets the
// other words rank them. With no topic, a row needs every word.
func (p *pass) matchTerms(terms []term, byName bool) *roaring.Bitmap {
	var topical, plain []*roaring.Bitmap
	for _, t := range terms {
		category, bio, name := p.allOf(inCategory, t.tokens), p.allOf(inBio, t.tokens), p.allOf(inName, t.tokens)
		p.note("", "", exactScore, roaring.Or(category, bio))
		if t.topic != nil {
			category, bio = p.onTopic(inCategory, *t.topic), p.onTopic(inBio, *t.topic)
		}
		if t.topic != nil && !byName {
			// A travel channel that mentions a phone is not in the category of gadgets.
			bio = roaring.And(bio, roaring.Or(category, p.oneOf(inCategory, "")))
		}
		rows := roaring.Or(p.note(CategoryHas, t.word, categoryScore, category), p.note(BioHas, t.word, bioScore, bio))
		if byName {
			rows.Or(p.note(NameHas, t.word, nameScore, name))
		}
		if t.country != "" {
			rows.Or(p.note(SameMarket, t.word, categoryScore, p.oneOf(inMarket, t.country)))
		}
		if t.topic != nil {
			topical = append(topical, rows)
		} else {
			plain = append(plain, rows)
		}
	}
	if len(topical) > 0 {
		return roaring.FastOr(topical...)
	}
	return roaring.FastAnd(plain...)
}

func (p *pass) onTopic(f field, t topic) *roaring.Bitmap {
	each := make([]*roaring.Bitmap, len(t))
	for i, word := range t {
		each[i] = p.allOf(f, word)
	}
	return roaring.FastOr(each...)
}

// resemble scores rows by what they share with c beyond its categories.
func (p *pass) resemble(c *creator.Creator) {
	if c.Market() != "" {
		p.note(SameMarket, "", marketScore, p.oneOf(inMarket, c.Market()))
	}
	for _, t := range parse(c.Bio) {
		p.note(BioHas, t.word, exactScore, p.allOf(inBio, t.tokens))
	}
}
