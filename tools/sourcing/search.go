package sourcing

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/provider"
	"daren/internal/text"
	"daren/internal/view"
	"daren/store/index"
	"daren/store/records"
	"daren/tools"
)

const searchTool = "search_creators"

// A source is where a search looks: the library's index, or a provider at its present price.
type source struct {
	index *index.Snapshot
	tools.Quoted
}

func (a *area) searchTools() []*tools.Tool {
	return []*tools.Tool{tools.Def[searchArgs, source]{
		Name: searchTool, Line: "Find creators by the brief. Filters given are one-off.",
		Help:   "without takes platform, categories, countries, languages, followers, min_views, min_engagement or max_price.",
		Effect: tools.Paid, Role: access.Manager, Shows: true, Restates: true, Free: searchArgs.free,
		Prepare: func(ctx context.Context, r tools.Request, args searchArgs) (from source, err error) {
			if args.free() {
				from.index, err = a.index(ctx, r.Caller)
			} else if from.Provider, err = a.provider(r.Caller.Tenant, args); err == nil {
				from.Quoted = tools.AskPrices(ctx, from.Provider, provider.Search, provider.Profile)
			}
			return from, err
		},
		Run: func(env *tools.Env, args searchArgs, from source) (tools.Result, error) {
			s, err := newSearch(env, args)
			switch {
			case err != nil:
				return tools.Result{}, err
			case from.Provider != nil:
				return a.searchProvider(env, s, from.Quoted)
			}
			return a.searchLibrary(env, s, from.index), nil
		},
	}.Tool()}
}

// anyProvider is a source for a model that has not been told the providers' names. The card names the one that it got.
const anyProvider = "paid"

func (a *area) provider(tenant access.TenantID, args searchArgs) (provider.Provider, error) {
	all := a.providers[tenant]
	if text.Fold(args.Source) != anyProvider || len(all) == 0 {
		return all.Named(args.Source)
	}
	covering := slices.IndexFunc(all, func(p provider.Provider) bool { return covers(p, creator.PlatformsIn(args.Platform)) })
	return all[max(covering, 0)], nil
}

type foundRow struct {
	tools.CreatorRow
	AudienceCountry string   `json:"audience_country,omitempty"`
	Categories      []string `json:"categories,omitempty"`
	Why             string   `json:"why"`
	Masked          bool     `json:"masked,omitempty"` // not in the library until its profile is bought
}

type searchData struct {
	Rows      []foundRow          `json:"rows"`
	Total     int                 `json:"total"` // that match, shown or not
	Source    string              `json:"source"`
	Filters   index.Criteria      `json:"filters"`
	LeftOut   map[index.Cause]int `json:"left_out,omitempty"`
	Unknown   int                 `json:"left_out_unknown,omitempty"`
	EmptiedBy []index.Blame       `json:"emptied_by,omitempty"`

	// The rest is for a provider's rows.
	Credits  *provider.Credits `json:"credits,omitempty"`  // charged
	Searches int               `json:"searches,omitempty"` // used, of a daily ration
	AsOf     time.Time         `json:"as_of,omitzero"`
}

// A listing is a search's result as it is built, for the card, scripts and the model at once.
type listing struct {
	env     *tools.Env
	project campaign.Project
	next    int
	card    view.View
	data    searchData
	gist    []string
}

func newListing(env *tools.Env, p campaign.Project, title string, data searchData) *listing {
	data.Rows = []foundRow{}
	list := &listing{env: env, project: p, next: env.NextNumber(p.ID), card: card(env, title, p), data: data}
	for _, cause := range slices.Sorted(maps.Keys(data.LeftOut)) {
		list.card.Lines = append(list.card.Lines, env.Lang.T("search.left_out", data.LeftOut[cause], sayCause(env.Lang, cause)))
	}
	return list
}

// card returns an empty card, which is about a project if there is one.
func card(env *tools.Env, title string, p campaign.Project) view.View {
	if p.ID == "" {
		return view.View{Title: title}
	}
	return env.Card(title, p)
}

func (list *listing) add(c creator.Creator, why string) {
	const longestBio = 60
	l, p := list.env.Lang, list.project
	var views, price, rateCard string
	if c.Price != nil {
		price, rateCard = l.T("search.rate_card", c.Price.Amount), c.Price.Amount.String()
	}
	if c.AvgViews != nil {
		views = l.T("search.views", l.Count(c.AvgViews.Value))
	}
	row := list.env.Row(p.ID, list.next, c, text.Mask(text.Dots(views, price, why)))
	masked := records.IsLead(c.ID)
	row.Tickable = (p.ID != "" || masked) && !p.Closed
	if len(list.data.Filters.Platforms) != 1 {
		row.Facts = text.Dots(c.Platform.Say(l), row.Facts)
	}
	found := foundRow{tools.NewCreatorRow(list.next, c), c.AudienceCountry, c.Categories, text.Mask(why), masked}
	list.card.Rows, list.data.Rows = append(list.card.Rows, row), append(list.data.Rows, found)
	list.gist = append(list.gist, found.Gist(c.AudienceCountry, strings.Join(c.Categories, ","), text.Clip(text.Mask(c.Bio), longestBio), rateCard))
	list.next++
}

func (list *listing) result() tools.Result {
	const mostGistRows = 40
	l, p := list.env.Lang, list.project
	gist := slices.Concat([]string{list.card.Title}, list.card.Lines, list.card.Notes)
	if len(list.gist) > 0 {
		gist = append(append(gist, tools.RowsHeader+"|audience_country|categories|bio|rate_card"), list.gist[:min(len(list.gist), mostGistRows)]...)
	}
	if len(list.gist) > mostGistRows {
		gist = append(gist, "(more rows on the card)")
	}
	if slices.ContainsFunc(list.card.Rows, func(r view.Row) bool { return r.Tickable && !records.IsLead(r.Creator) }) {
		add := tools.Button(l.T("search.add_ticked"), "add_candidates", tools.InProject{Project: p.ID})
		add.Call.Ticks, add.Call.Shown = "creators", true
		list.card.Offers = slices.Insert(list.card.Offers, 0, add)
	}
	return tools.Result{View: list.card, Data: tools.JSON(list.data), Gist: strings.Join(gist, "\n"), Quiet: len(list.gist) == 0}
}

func (a *area) searchLibrary(env *tools.Env, s search, library *index.Snapshot) tools.Result {
	l, found := env.Lang, library.Search(s.Query)
	title := l.T("search.found", found.Total)
	if found.Total == 0 {
		title = l.T("search.found_none")
	} else if found.Total > len(found.Hits) {
		title = l.T("search.found_top", found.Total, len(found.Hits))
	}
	list := newListing(env, s.project, title, searchData{
		Total: found.Total, Source: provider.Library, Filters: s.Criteria, LeftOut: found.Excluded, Unknown: found.Unsure, EmptiedBy: found.Emptied,
	})
	list.card.Lines = slices.Insert(list.card.Lines, 0, s.Say(l))
	if found.Unsure > 0 {
		list.card.Lines = append(list.card.Lines, l.T("search.unsure", found.Unsure))
	}
	for _, hit := range found.Hits {
		if c, ok := env.DB.Creator(hit.ID); ok {
			list.add(c, why(l, s, c, hit.Reasons))
		}
	}
	list.explainHidden(s, found.Hidden)
	if found.Total == 0 {
		list.explainEmpty(s, found, library.Len())
	}
	if found.Total < s.Limit && len(found.Hidden) == 0 {
		a.offerMore(list, s)
	}
	result := list.result()
	if found.Total == 0 {
		result.Reason, result.Gist = strings.Join(list.card.Text(), "\n"), "no rows"
	}
	paid := slices.DeleteFunc(slices.Clone(a.providers[env.Caller.Tenant]), func(p provider.Provider) bool { return !covers(p, s.Platforms) })
	if len(paid) > 0 {
		result.Gist += "\npaid sources: " + text.EN.List(paid.Names())
	}
	return result
}

// why says in a few words what makes c fit.
func why(l text.Lang, s search, c creator.Creator, reasons []index.Reason) string {
	const longest = 24
	has := func(m index.Match) bool {
		return slices.ContainsFunc(reasons, func(r index.Reason) bool { return r.Match == m })
	}
	categories := text.Clip(l.List(c.Categories), longest)
	bio := text.Clip(text.Mask(c.Bio), longest)
	var parts []string
	switch {
	case has(index.Named):
		parts = []string{l.T("search.why.named")}
	case has(index.SoundsLike):
		parts = []string{l.T("search.why.sound")}
	case has(index.NameHas) && !has(index.CategoryHas):
		parts = []string{l.T("search.why.name")}
	}
	switch {
	case has(index.CategoryHas) && has(index.BioHas):
		parts = append(parts, categories, bio)
	case has(index.BioHas):
		parts = append(parts, bio)
	case categories != "":
		parts = append(parts, categories)
	case parts == nil && len(s.Filters()) > 0:
		parts = []string{l.T("search.why.filters")}
	case parts == nil:
		parts = []string{l.T("search.why.size")}
	}
	if s.Like != nil && s.Like.Tier() == c.Tier() && c.Tier() != 0 {
		parts = append(parts, l.T("search.why.same_tier"))
	}
	return text.Dots(parts...)
}

// explainHidden speaks up for a creator who was asked for by name and is not listed.
func (list *listing) explainHidden(s search, hidden []index.Hidden) {
	l, byBrief := list.env.Lang, false
	for _, h := range hidden {
		c, _ := list.env.DB.Creator(h.ID)
		if h.Cause != "" {
			list.card.Lines = append(list.card.Lines, l.T("search.named_excluded", c.Name, sayCause(l, h.Cause)))
			continue
		}
		byBrief = true
		failed := sayEach(l, h.Filters, func(f index.Filter, l text.Lang) string { return sayFilter(l, s.Criteria, f) })
		list.card.Lines = append(list.card.Lines, l.T("search.named_hidden", c.Name, text.Dots(c.Platform.Say(l), c.Facts(l)), failed))
	}
	if byBrief {
		unfiltered := searchArgs{Query: s.args.Query, Project: s.args.Project, UseBrief: new(false)}
		list.card.Offers = append(list.card.Offers, tools.Button(l.T("search.unfiltered"), searchTool, unfiltered))
	}
}

// explainEmpty says which filter emptied the result, and offers to drop it.
func (list *listing) explainEmpty(s search, found index.Result, inLibrary int) {
	const mostOffers = 3
	l := list.env.Lang
	if inLibrary == 0 {
		list.card.Lines = append(list.card.Lines, l.T("search.library_empty"))
	}
	if len(found.Hidden) > 0 {
		return
	}
	for _, blame := range found.Emptied[:min(len(found.Emptied), mostOffers)] {
		filter := sayFilter(l, s.Criteria, blame.Filter)
		if blame.Without == 0 {
			list.card.Lines = append(list.card.Lines, l.T("search.emptied_at", filter))
		} else {
			list.card.Lines = append(list.card.Lines, l.T("search.emptied_by", filter, blame.Without))
		}
		wider := s.args
		wider.Without = append(slices.Clone(wider.Without), string(blame.Filter))
		list.card.Offers = append(list.card.Offers, tools.Button(l.T("search.drop_filter", text.Clip(filter, 20)), searchTool, wider))
	}
}

// offerMore points to where more creators can be had: a provider, or else a sheet.
func (a *area) offerMore(list *listing, s search) {
	l, covered := list.env.Lang, false
	for _, p := range a.providers[list.env.Caller.Tenant] {
		if !covers(p, s.Platforms) {
			continue
		}
		covered = true
		paid := s.args
		paid.Source = p.Name()
		list.card.Offers = append(list.card.Offers, tools.Button(l.T("search.try_provider", p), searchTool, paid))
		if list.data.Total == 0 {
			list.card.Notes = append(list.card.Notes, l.T("search.next_provider", p))
		}
	}
	switch {
	case covered || list.data.Total > 0:
	case len(s.Platforms) > 0:
		list.card.Notes = append(list.card.Notes, l.T("search.next_sheet_for", sayFilter(l, s.Criteria, index.ByPlatform)))
	default:
		list.card.Notes = append(list.card.Notes, l.T("search.next_sheet"))
	}
}
