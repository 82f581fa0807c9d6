package sourcing

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/fault"
	"daren/internal/geo"
	"daren/internal/money"
	"daren/internal/provider"
	"daren/internal/text"
	"daren/store/index"
	"daren/tools"
)

type searchArgs struct {
	Query      string   `json:"query,omitempty" jsonschema:"topic, name or link"`
	Platform   string   `json:"platform,omitempty"`
	Countries  []string `json:"countries,omitempty"`
	Followers  string   `json:"followers,omitempty" jsonschema:"as typed"`
	Categories []string `json:"categories,omitempty"`
	MinViews   string   `json:"min_views,omitempty"`
	MaxPrice   string   `json:"max_price,omitempty"`
	Like       string   `json:"like,omitempty" jsonschema:"a creator"`
	Without    []string `json:"without,omitempty" jsonschema:"brief filters to drop"`
	UseBrief   *bool    `json:"use_brief,omitempty"`
	Source     string   `json:"source,omitempty" jsonschema:"paid, or a provider; default library"`
	Limit      int      `json:"limit,omitempty"`
	Project    string   `json:"project,omitempty"`
}

const (
	defaultLimit = 20
	mostRows     = 100
	longestQuery = 300 // runes
	longestQuote = 40
)

func (a searchArgs) free() bool { return a.Source == "" || text.Fold(a.Source) == provider.Library }

// A search is a call's arguments, resolved.
type search struct {
	index.Query
	args    searchArgs
	project campaign.Project // zero if there is none
	oneOff  []index.Filter   // those that differ from the brief
}

func newSearch(env *tools.Env, args searchArgs) (s search, err error) {
	if args.Limit < 0 {
		return s, fault.New(fault.Invalid, "search.bad_limit", mostRows)
	}
	s.Limit = min(cmp.Or(args.Limit, defaultLimit), mostRows)
	if args.Project != "" || env.Focus.Project != "" {
		if s.project, err = env.Project(args.Project); err != nil {
			return s, err
		}
	}
	args.Project = string(s.project.ID) // buttons must mean the same later
	var brief index.Criteria
	b := env.DB.Brief(s.project.ID).Required()
	if args.UseBrief == nil || *args.UseBrief {
		brief = index.Criteria{
			Platforms: b.Platforms, Categories: b.Categories, Countries: b.Countries, Languages: b.Languages,
			Followers: b.Followers, MinViews: b.MinViews, MaxPrice: b.MaxPrice,
		}
		brief.MinEngagement, _ = strconv.ParseFloat(b.MinEngagement, 64) // none is 0
	}
	s.Criteria = brief
	if args.Like != "" {
		like, err := env.Creator(s.project.ID, args.Like)
		if err != nil {
			return s, err
		}
		s.Like, args.Like = &like, string(like.ID)
		s.Platforms, s.Categories = []creator.Platform{s.Like.Platform}, s.Like.Categories
		brief.Categories = nil // the card says "like", which explains them
	}
	s.args = args
	if err := cmp.Or(s.override(), s.overrideFigures(cmp.Or(b.MaxPrice.Currency(), b.Budget.Currency())), s.drop()); err != nil {
		return s, err
	}
	for _, f := range s.Filters() {
		if briefed := sayFilter(text.EN, brief, f); slices.Contains(brief.Filters(), f) && briefed != sayFilter(text.EN, s.Criteria, f) {
			s.oneOff = append(s.oneOff, f)
		}
	}
	s.Exclude = exclusions(env, s.project)
	return s, nil
}

// override sets the filters that the call names. They hold for this search alone.
func (s *search) override() error {
	args := s.args
	s.Text = text.Clip(text.Clean(args.Query), longestQuery)
	if index.NamesTopic(s.Text) {
		s.Categories = nil // asking for 美妆 is not asking for 美妆 within 数码
	}
	if len(args.Categories) > 0 {
		s.Categories = args.Categories
	}
	named := creator.PlatformsIn(cmp.Or(args.Platform, s.Text))
	if p := creator.ParsePlatform(text.Clip(args.Platform, longestQuote)); len(named) == 0 && p != "" {
		named = []creator.Platform{p}
	}
	if slices.Contains([]string{"all", "any", "全部", "不限"}, text.Fold(args.Platform)) {
		s.Platforms = nil
	} else if len(named) > 0 && (args.Platform != "" || index.NamesTopic(s.Text) || len(s.Platforms) == 0) {
		s.Platforms = named
	}
	if len(args.Countries) > 0 {
		codes, known := geo.Countries(strings.Join(args.Countries, ","))
		if !known {
			return fault.New(fault.Invalid, "brief.bad_country", text.Clip(strings.Join(args.Countries, ", "), longestQuote))
		}
		s.Countries = codes
	}
	return nil
}

// overrideFigures does likewise for numbers. A price with no currency is in the brief's.
func (s *search) overrideFigures(currency string) (err error) {
	args := s.args
	if args.MinViews != "" {
		if s.MinViews, err = text.ParseCount(args.MinViews); err != nil {
			return fault.New(fault.Invalid, "search.bad_views", text.Clip(args.MinViews, longestQuote))
		}
	}
	if args.MaxPrice != "" {
		if s.MaxPrice, err = money.Parse(args.MaxPrice, currency); err != nil {
			return err
		}
	}
	if args.Followers != "" {
		least, most, err := text.ParseRange(args.Followers)
		if err != nil {
			return fault.New(fault.Invalid, "brief.bad_range", text.Clip(args.Followers, longestQuote))
		}
		s.Followers = campaign.Range{Min: least, Max: most}
	}
	return nil
}

func (s *search) drop() error {
	for _, name := range s.args.Without {
		switch index.Filter(name) {
		case index.ByPlatform, "platforms":
			s.Platforms = nil
		case index.ByText:
			s.Text = ""
		case index.ByCategory:
			s.Categories = nil
		case index.ByCountry:
			s.Countries = nil
		case index.ByLanguage:
			s.Languages = nil
		case index.ByFollowers:
			s.Followers = campaign.Range{}
		case index.ByViews:
			s.MinViews = 0
		case index.ByEngagement:
			s.MinEngagement = 0
		case index.ByPrice:
			s.MaxPrice = money.Amount{}
		default:
			return fault.New(fault.Invalid, "search.bad_filter", text.Clip(name, longestQuote))
		}
	}
	return nil
}

// Why creators are left out of a search.
const (
	blockedForAll      index.Cause = "blocked"
	blockedForCustomer index.Cause = "blocked_for_customer"
	rejected           index.Cause = "rejected"
	alreadyCandidate   index.Cause = "already_candidates"
)

func exclusions(env *tools.Env, p campaign.Project) map[creator.ID]index.Cause {
	out := map[creator.ID]index.Cause{}
	for _, c := range env.DB.Candidates(p.ID) {
		out[c.Creator] = alreadyCandidate
		if c.Selection.Out() {
			out[c.Creator] = rejected
		}
	}
	for _, id := range env.DB.BlockedIDs(p.Customer) {
		out[id] = blockedForCustomer
	}
	for _, id := range env.DB.BlockedIDs("") {
		out[id] = blockedForAll
	}
	return out
}

func sayCause(l text.Lang, cause index.Cause) string {
	switch cause {
	case blockedForAll:
		return l.T("search.cause.blocked")
	case blockedForCustomer:
		return l.T("search.cause.blocked_for_customer")
	case rejected:
		return l.T("search.cause.rejected")
	default:
		return l.T("search.cause.candidate")
	}
}

// sayFilter returns one filter as a card shows it: 10万–50万粉.
func sayFilter(l text.Lang, c index.Criteria, f index.Filter) string {
	switch f {
	case index.ByPlatform:
		return sayEach(l, c.Platforms, creator.Platform.Say)
	case index.ByText:
		return l.T("search.filter.query", text.Clip(c.Text, longestQuote))
	case index.ByCategory:
		return l.List(c.Categories)
	case index.ByCountry:
		return sayEach(l, c.Countries, geo.Name)
	case index.ByLanguage:
		return sayEach(l, c.Languages, geo.LanguageName)
	case index.ByFollowers:
		return l.T("search.filter.followers", c.Followers)
	case index.ByViews:
		return l.T("search.filter.views", l.Count(c.MinViews))
	case index.ByEngagement:
		return l.T("search.filter.engagement", strconv.FormatFloat(c.MinEngagement, 'f', -1, 64))
	default:
		return l.T("search.filter.price", c.MaxPrice)
	}
}

func sayEach[T any](l text.Lang, items []T, say func(T, text.Lang) string) string {
	said := make([]string, len(items))
	for i, item := range items {
		said[i] = say(item, l)
	}
	return l.List(said)
}

// Say returns the search as one line of a card.
func (s search) Say(l text.Lang) string {
	var parts []string
	if s.Like != nil {
		parts = append(parts, l.T("search.like", s.Like.Name))
	}
	for _, f := range s.Filters() {
		said := sayFilter(l, s.Criteria, f)
		if slices.Contains(s.oneOff, f) {
			said = l.T("search.one_off", said)
		}
		parts = append(parts, said)
	}
	return cmp.Or(text.Dots(parts...), l.T("search.no_filters"))
}
