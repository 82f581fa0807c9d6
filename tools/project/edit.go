package project

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/fault"
	"daren/internal/geo"
	"daren/internal/money"
	"daren/internal/quote"
	"daren/internal/text"
	"daren/tools"
)

type briefArgs struct {
	Project       string   `json:"project,omitempty"`
	Product       string   `json:"product,omitempty"`
	ProductInfo   string   `json:"product_info,omitempty"`
	SellingPoints []string `json:"selling_points,omitempty"`
	Competitors   []string `json:"competitors,omitempty"`
	Goal          string   `json:"goal,omitempty"`
	KPIs          string   `json:"kpis,omitempty"`
	Platforms     []string `json:"platforms,omitempty"`
	Countries     []string `json:"countries,omitempty" jsonschema:"codes or regions"`
	Languages     []string `json:"languages,omitempty"`
	Audience      string   `json:"audience,omitempty"`
	Categories    []string `json:"categories,omitempty"`
	Followers     string   `json:"followers,omitempty" jsonschema:"as typed: 10-50w"`
	MinViews      string   `json:"min_views,omitempty"`
	MinEngagement string   `json:"min_engagement,omitempty" jsonschema:"3%"`
	CreatorCount  string   `json:"creator_count,omitempty"`
	Tiers         string   `json:"tiers,omitempty" jsonschema:"头部1 腰部5"`
	References    []string `json:"references,omitempty"`
	Budget        string   `json:"budget,omitempty" jsonschema:"as typed"`
	MaxPrice      string   `json:"max_price,omitempty" jsonschema:"per creator"`
	Payment       string   `json:"payment,omitempty"`
	Formats       []string `json:"formats,omitempty"`
	Content       string   `json:"content,omitempty"`
	Rights        string   `json:"rights,omitempty"`
	Deadline      string   `json:"deadline,omitempty" jsonschema:"shortlist due, YYYY-MM-DD"`
	Schedule      string   `json:"schedule,omitempty"`
	Preferred     []string `json:"preferred,omitempty" jsonschema:"fields that are only wishes"`
	Notes         string   `json:"notes,omitempty" jsonschema:"internal"`
}

// A briefEdit is a brief with some arguments applied.
type briefEdit struct {
	campaign.Brief
	assumed []string    // sums whose currency was inferred
	because text.Phrase // and from what
}

func (b *briefEdit) apply(args briefArgs) error {
	badPlatform := setList(&b.Platforms, args.Platforms, asPlatform)
	currency := b.likelyCurrency(args)
	err := cmp.Or(
		setText(&b.Product, args.Product),
		setText(&b.ProductInfo, args.ProductInfo),
		setList(&b.SellingPoints, args.SellingPoints, asText),
		setList(&b.Competitors, args.Competitors, asText),
		setText(&b.Goal, args.Goal),
		setText(&b.KPIs, args.KPIs),
		badPlatform,
		setList(&b.Countries, args.Countries, asCountries),
		setList(&b.Languages, args.Languages, asLanguage),
		setText(&b.Audience, args.Audience),
		setList(&b.Categories, args.Categories, asText),
		tools.Set(&b.Followers, args.Followers, asRange),
		tools.Set(&b.MinViews, args.MinViews, asCount),
		tools.Set(&b.MinEngagement, args.MinEngagement, asPercent(100)),
		tools.Set(&b.CreatorCount, args.CreatorCount, asHeadcount),
		tools.Set(&b.Tiers, args.Tiers, campaign.ParseTierMix),
		setList(&b.References, args.References, asText),
		tools.Set(&b.Budget, args.Budget, b.asMoney("budget", b.Budget, currency)),
		tools.Set(&b.MaxPrice, args.MaxPrice, b.asMoney("max_price", b.MaxPrice, currency)),
		setText(&b.Payment, args.Payment),
		setList(&b.Formats, args.Formats, asText),
		setText(&b.Content, args.Content),
		setText(&b.Rights, args.Rights),
		tools.Set(&b.Deadline, args.Deadline, asDate),
		setText(&b.Schedule, args.Schedule),
		setList(&b.Preferred, args.Preferred, asFieldName),
		setText(&b.Notes, args.Notes),
	)
	// A field that is set again after it was cleared is a must-have.
	for _, field := range b.Fields() {
		if field.Exact == "" {
			b.Preferred = slices.DeleteFunc(slices.Clone(b.Preferred), func(name string) bool { return name == field.Name })
		}
	}
	return cmp.Or(err, b.Check())
}

// likelyCurrency is that of either sum, or else yuan if every platform is a mainland one.
func (b *briefEdit) likelyCurrency(args briefArgs) string {
	currency := cmp.Or(b.Budget.Currency(), b.MaxPrice.Currency())
	for _, given := range []string{args.MaxPrice, args.Budget} {
		if amount, err := money.Parse(bare(given), ""); err == nil {
			currency = amount.Currency()
		}
	}
	b.because = text.P("brief.currency_assumed")
	abroad := slices.ContainsFunc(b.Platforms, func(p creator.Platform) bool { return !p.Mainland() })
	if currency == "" && len(b.Platforms) > 0 && !abroad {
		currency, b.because = "CNY", text.P("brief.yuan_assumed")
	}
	return currency
}

func (b *briefEdit) asMoney(field string, was money.Amount, currency string) func(string) (money.Amount, error) {
	return func(s string) (money.Amount, error) {
		if s = bare(s); !money.HasCurrency(s) && was.Currency() != currency {
			b.assumed = append(b.assumed, field)
		}
		return money.Parse(s, currency)
	}
}

var ceiling = regexp.MustCompile(`(?i)^(?:不超过?|别超过?|最多|最高|up to|at most|under|max)\s*|\s*(?:以内|以下|封顶|max|tops)$`)

// bare returns a figure without the hedge that a client put on it: 15w左右, 2w以内, about £15k.
func bare(typed string) string {
	return strings.TrimSpace(quote.Figure(ceiling.ReplaceAllString(typed, "")))
}

func asFieldName(s string) ([]string, error) {
	if !slices.ContainsFunc(campaign.Brief{}.Fields(), func(f campaign.Field) bool { return f.Name == s }) {
		return nil, fault.New(fault.Invalid, "brief.bad_preference", excerpt(s))
	}
	return []string{s}, nil
}

func asPercent(most int) func(string) (string, error) {
	return func(s string) (string, error) {
		n, err := text.ParseNumber(s, text.Point)
		if err != nil || n.Sign() < 0 || n.Float64() > float64(most) {
			return "", fault.New(fault.Invalid, "project.bad_percent", excerpt(s), most)
		}
		return n.String(), nil
	}
}

func asPlatform(s string) ([]creator.Platform, error) {
	if known := creator.PlatformsIn(s); len(known) > 0 {
		return known, nil
	}
	if _, err := cleanName(s); err != nil {
		return nil, err
	}
	return []creator.Platform{creator.ParsePlatform(s)}, nil
}

func asCountries(s string) ([]string, error) {
	if codes, known := geo.Countries(s); known {
		return codes, nil
	}
	return nil, fault.New(fault.Invalid, "brief.bad_country", excerpt(s))
}

func asLanguage(s string) ([]string, error) {
	if tag, known := geo.Language(s); known {
		return []string{tag}, nil
	}
	return nil, fault.New(fault.Invalid, "brief.bad_language", excerpt(s))
}

func asRange(s string) (campaign.Range, error) {
	least, most, err := text.ParseRange(s)
	if err != nil {
		return campaign.Range{}, fault.New(fault.Invalid, "brief.bad_range", excerpt(s))
	}
	return campaign.Range{Min: least, Max: most}, nil
}

func asCount(s string) (int64, error) {
	n, err := text.ParseCount(bare(s))
	if err != nil {
		return 0, fault.New(fault.Invalid, "brief.bad_count", excerpt(s))
	}
	return n, nil
}

// asHeadcount takes the upper end of 4-5 or "4 or 5".
func asHeadcount(s string) (int64, error) {
	if _, most, err := text.ParseRange(strings.NewReplacer(" or ", "-", "或", "-").Replace(bare(s))); err == nil && most > 0 {
		return most, nil
	}
	return asCount(s)
}

func asDate(s string) (string, error) {
	if _, err := time.Parse(time.DateOnly, s); err != nil {
		return "", fault.New(fault.Invalid, "brief.bad_date", excerpt(s))
	}
	return s, nil
}
