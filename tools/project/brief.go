package project

import (
	"cmp"
	"slices"
	"time"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/fault"
	"daren/internal/geo"
	"daren/internal/money"
	"daren/internal/text"
	"daren/internal/view"
	"daren/tools"
)

type briefData struct {
	Project string         `json:"project"`
	Version int            `json:"version"` // 0 if none was saved
	Brief   campaign.Brief `json:"brief"`
}

func getBrief() *tools.Tool {
	return tools.Def[inProject, tools.None]{
		Name: "get_current_requirements", Line: "Read a project's brief, if it is not in the context.",
		Effect: tools.Read, Role: access.Client, ClientSafe: true,
		Run: func(env *tools.Env, args inProject, _ tools.None) (tools.Result, error) {
			p, err := env.Project(args.Project)
			if err != nil {
				return tools.Result{}, err
			}
			l, brief := env.Lang, env.DB.Brief(p.ID)
			card := env.Card(l.T("brief.none"), p)
			if brief.Version > 0 {
				card.Title = l.T("brief.version", brief.Version)
				card.Lines = briefLines(env, campaign.Diff(campaign.Brief{}, brief.Brief))
				card.Notes = []string{text.Dots(env.DB.MemberName(brief.Author), l.Day(brief.At))}
			}
			card.Offers = nextSteps(env, p, campaign.Pipeline{})
			return tools.Result{
				View: card, Quiet: true, Data: tools.JSON(briefData{p.Name, brief.Version, brief.Brief}),
				Gist: tools.Describe(env.DB.Reader, p),
			}, nil
		},
	}.Tool()
}

type briefArgs struct {
	Project       string   `json:"project,omitempty"`
	Product       string   `json:"product,omitempty"`
	SellingPoints []string `json:"selling_points,omitempty"`
	Competitors   []string `json:"competitors,omitempty"`
	Goal          string   `json:"goal,omitempty"`
	Platforms     []string `json:"platforms,omitempty"`
	Countries     []string `json:"countries,omitempty" jsonschema:"ISO codes or regions"`
	Languages     []string `json:"languages,omitempty"`
	Audience      string   `json:"audience,omitempty"`
	Categories    []string `json:"categories,omitempty"`
	Followers     string   `json:"followers,omitempty" jsonschema:"as typed: 10-50w, 100k+"`
	MinViews      string   `json:"min_views,omitempty"`
	CreatorCount  string   `json:"creator_count,omitempty"`
	Tiers         string   `json:"tiers,omitempty" jsonschema:"头部1 腰部5"`
	Budget        string   `json:"budget,omitempty" jsonschema:"as typed: 4万美元, 5000"`
	MaxPrice      string   `json:"max_price,omitempty" jsonschema:"per creator"`
	Formats       []string `json:"formats,omitempty"`
	Deadline      string   `json:"deadline,omitempty" jsonschema:"YYYY-MM-DD"`
	Notes         string   `json:"notes,omitempty" jsonschema:"internal"`
}

func saveBrief() *tools.Tool {
	return tools.Def[briefArgs, tools.None]{
		Name:   "save_current_requirements",
		Line:   `Change a project's brief. Give only the fields that change; a list replaces the old list; "none" clears.`,
		Effect: tools.Write, Role: access.Manager, Patch: true, Assumes: true,
		Run: runSaveBrief,
	}.Tool()
}

func runSaveBrief(env *tools.Env, args briefArgs, _ tools.None) (tools.Result, error) {
	p, err := env.OpenProject(args.Project)
	if err != nil {
		return tools.Result{}, err
	}
	l, current := env.Lang, env.DB.Brief(p.ID)
	edit := briefEdit{Brief: current.Brief}
	if err := edit.apply(args); err != nil {
		return tools.Result{}, err
	}
	preview := env.Card(l.T("brief.change"), p)
	result := tools.Result{View: preview, Confirm: l.T("card.save"), Touches: []string{"brief/" + text.Fold(preview.Subject)}}

	changes := campaign.Diff(current.Brief, edit.Brief)
	if len(changes) == 0 {
		result.Data = tools.JSON(briefData{p.Name, current.Version, current.Brief})
		return result, nil
	}
	next := campaign.BriefVersion{Project: p.ID, Version: current.Version + 1, Author: env.Caller.Member, At: env.Now, Brief: edit.Brief}
	env.DB.PutBrief(next)

	for _, change := range changes {
		after := change.After.Say(l)
		if name := change.After.Name; env.Assumed(name) || slices.Contains(edit.assumed, name) {
			after = l.T("card.assumed", after)
		}
		before := change.Before.Say(l)
		if current.Version == 0 {
			before = ""
		}
		result.View.Lines = append(result.View.Lines, env.Change(change.After.Label, before, after))
	}
	if len(edit.assumed) > 0 {
		result.View.Notes = []string{l.T("brief.currency_assumed")}
	}
	result.Data = tools.JSON(briefData{p.Name, next.Version, next.Brief})
	result.ReadBack = func() view.View {
		saved := env.DB.Brief(p.ID)
		receipt := env.Card(l.T("brief.saved", saved.Version), p)
		receipt.Lines = briefLines(env, campaign.Diff(current.Brief, saved.Brief))
		receipt.Offers = nextSteps(env, p, campaign.Pipeline{})
		return receipt
	}
	return result, nil
}

func briefLines(env *tools.Env, changes []campaign.FieldChange) []string {
	lines := make([]string, len(changes))
	for i, change := range changes {
		lines[i] = env.Change(change.After.Label, "", change.After.Say(env.Lang))
	}
	return lines
}

// outline is the part of a brief that a search goes by, on one line.
func outline(l text.Lang, b campaign.Brief) string {
	var parts []string
	for _, field := range b.Fields() {
		switch {
		case field.Exact == "":
		case field.Name == "followers":
			parts = append(parts, l.T("brief.follower_range", field.Say(l)))
		case slices.Contains([]string{"platforms", "countries", "categories"}, field.Name):
			parts = append(parts, field.Say(l))
		}
	}
	return text.Dots(parts...)
}

// A briefEdit is a brief with some arguments applied.
type briefEdit struct {
	campaign.Brief
	assumed []string // sums whose currency was taken from the rest of the brief
}

func (b *briefEdit) apply(args briefArgs) error {
	// A currency named for either sum serves both.
	currency := cmp.Or(b.Budget.Currency(), b.MaxPrice.Currency())
	for _, given := range []string{args.MaxPrice, args.Budget} {
		if amount, err := money.Parse(given, ""); err == nil {
			currency = amount.Currency()
		}
	}
	err := cmp.Or(
		setText(&b.Product, args.Product),
		setList(&b.SellingPoints, args.SellingPoints, asText),
		setList(&b.Competitors, args.Competitors, asText),
		setText(&b.Goal, args.Goal),
		setList(&b.Platforms, args.Platforms, asPlatform),
		setList(&b.Countries, args.Countries, asCountries),
		setList(&b.Languages, args.Languages, asLanguage),
		setText(&b.Audience, args.Audience),
		setList(&b.Categories, args.Categories, asText),
		set(&b.Followers, args.Followers, asRange),
		set(&b.MinViews, args.MinViews, asCount),
		set(&b.CreatorCount, args.CreatorCount, asCount),
		set(&b.Tiers, args.Tiers, campaign.ParseTierMix),
		set(&b.Budget, args.Budget, b.asMoney("budget", currency)),
		set(&b.MaxPrice, args.MaxPrice, b.asMoney("max_price", currency)),
		setList(&b.Formats, args.Formats, asText),
		set(&b.Deadline, args.Deadline, asDate),
		setText(&b.Notes, args.Notes),
	)
	return cmp.Or(err, b.Check())
}

// set parses a field that was given, and clears one given as "none".
func set[T any](field *T, given string, parse func(string) (T, error)) (err error) {
	switch given = text.Clean(given); given {
	case "":
	case tools.Clear:
		*field = *new(T)
	default:
		*field, err = parse(given)
	}
	return err
}

func (b *briefEdit) asMoney(field, currency string) func(string) (money.Amount, error) {
	return func(s string) (money.Amount, error) {
		if !money.HasCurrency(s) {
			b.assumed = append(b.assumed, field)
		}
		return money.Parse(s, currency)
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
	return nil, fault.New(fault.Invalid, "brief.bad_country", s)
}

func asLanguage(s string) ([]string, error) {
	if tag, known := geo.Language(s); known {
		return []string{tag}, nil
	}
	return nil, fault.New(fault.Invalid, "brief.bad_language", s)
}

func asRange(s string) (campaign.Range, error) {
	least, most, err := text.ParseRange(s)
	if err != nil {
		return campaign.Range{}, fault.New(fault.Invalid, "brief.bad_range", s)
	}
	return campaign.Range{Min: least, Max: most}, nil
}

func asCount(s string) (int64, error) {
	n, err := text.ParseCount(s)
	if err != nil {
		return 0, fault.New(fault.Invalid, "brief.bad_count", s)
	}
	return n, nil
}

func asDate(s string) (string, error) {
	if _, err := time.Parse(time.DateOnly, s); err != nil {
		return "", fault.New(fault.Invalid, "brief.bad_date", s)
	}
	return s, nil
}
