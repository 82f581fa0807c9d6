package campaign

import (
	"slices"
	"strconv"

	"daren/internal/creator"
	"daren/internal/geo"
	"daren/internal/text"
)

// Required returns the brief without the criteria that are only preferred.
func (b Brief) Required() Brief {
	for _, name := range b.Preferred {
		if drop := b.criteria()[name]; drop != nil {
			drop()
		}
	}
	b.Preferred = nil
	return b
}

// criteria names the fields that creators are chosen by, each with the way to clear it.
func (b *Brief) criteria() map[string]func() {
	return map[string]func(){
		"platforms":      clearer(&b.Platforms),
		"countries":      clearer(&b.Countries),
		"languages":      clearer(&b.Languages),
		"categories":     clearer(&b.Categories),
		"followers":      clearer(&b.Followers),
		"min_views":      clearer(&b.MinViews),
		"min_engagement": clearer(&b.MinEngagement),
		"max_price":      clearer(&b.MaxPrice),
	}
}

func clearer[T any](field *T) func() { return func() { *field = *new(T) } }

// A Misfit is one must-have that a creator is known to miss.
type Misfit struct {
	Field string
	Why   text.Phrase
}

// Misfits returns the must-haves that c misses. What is unknown misses nothing,
// and neither do categories, which are free words that can prove no mismatch.
// The project gives the rate at which a price in another currency is compared.
func (b Brief) Misfits(c creator.Creator, p Project) []Misfit {
	b = b.Required()
	var misfits []Misfit
	miss := func(field string, why text.Phrase) { misfits = append(misfits, Misfit{field, why}) }

	if outside(c.Platform, b.Platforms) {
		miss("platforms", text.P("brief.misfit.platform", c.Platform))
	}
	market := c.Market()
	if market == "" && c.Platform.Mainland() {
		market = "CN"
	}
	if outside(market, b.Countries) {
		miss("countries", text.P("brief.misfit.country", named{market, geo.Name}))
	}
	if outside(c.Language, b.Languages) {
		miss("languages", text.P("brief.misfit.language", named{c.Language, geo.LanguageName}))
	}
	if f := c.Followers; f != nil && !b.Followers.Contains(f.Value) {
		miss("followers", text.P("brief.misfit.followers", count(f.Value), b.Followers))
	}
	if views := c.AvgViews; views != nil && views.Value < b.MinViews {
		miss("min_views", text.P("brief.misfit.views", count(views.Value), count(b.MinViews)))
	}
	if least, err := strconv.ParseFloat(b.MinEngagement, 64); err == nil {
		if rate := c.EngagementRate(); rate != nil && rate.Percent < least {
			miss("min_engagement", text.P("brief.misfit.engagement", *rate, b.MinEngagement))
		}
	}
	if c.Price != nil && !b.MaxPrice.IsZero() {
		price, _ := p.Convert(c.Price.Amount, b.MaxPrice.Currency()) // with no rate it is unknown
		if order, err := price.Cmp(b.MaxPrice); err == nil && order > 0 {
			miss("max_price", text.P("brief.misfit.price", c.Price.Amount, b.MaxPrice))
		}
	}
	return misfits
}

// Warnings says c's [Brief.Misfits] for a row of a card.
func (b Brief) Warnings(c creator.Creator, p Project, l text.Lang) string {
	var said []string
	for _, m := range b.Misfits(c, p) {
		said = append(said, "⚠ "+m.Why.Say(l))
	}
	return text.Dots(said...)
}

// NewMisfits returns the must-haves that c misses after a change, and did not miss before it.
func NewMisfits(before, after Brief, c creator.Creator, p Project) []Misfit {
	old := before.Misfits(c, p)
	return slices.DeleteFunc(after.Misfits(c, p), func(m Misfit) bool {
		return slices.ContainsFunc(old, func(o Misfit) bool { return o.Field == m.Field })
	})
}

func outside[T ~string](value T, allowed []T) bool {
	return value != "" && len(allowed) > 0 && !slices.Contains(allowed, value)
}

type count int64

func (n count) Say(l text.Lang) string { return l.Count(int64(n)) }

// named is a code, with the way to say it.
type named struct {
	code string
	name func(string, text.Lang) string
}

func (n named) Say(l text.Lang) string { return n.name(n.code, l) }
