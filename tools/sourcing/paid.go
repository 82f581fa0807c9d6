package sourcing

import (
	"context"
	"slices"
	"strings"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/fault"
	"daren/internal/money"
	"daren/internal/provider"
	"daren/internal/text"
	"daren/internal/view"
	"daren/store/index"
	"daren/store/records"
	"daren/tools"
)

// A purchase is the body of a paid search's job.
type purchase struct {
	Args    searchArgs           `json:"args"` // to search again
	Filters index.Criteria       `json:"filters"`
	Limit   int                  `json:"limit"`
	Have    records.BoughtSearch `json:"have"` // earlier pages, which are not bought again

	Spend  records.Spend     `json:"spend"`
	PerRow provider.Credits  `json:"per_row"`
	Unmask *provider.Credits `json:"unmask,omitempty"` // the price of learning who a masked row is
}

func (p purchase) wanted() int { return p.Limit - len(p.Have.Rows) }

func covers(p provider.Provider, platforms []creator.Platform) bool {
	return len(platforms) == 0 || slices.ContainsFunc(platforms, p.Covers)
}

// queryFor returns a search as a provider is asked it.
func queryFor(p provider.Provider, c index.Criteria) provider.Query {
	q := provider.Query{
		Text: text.Clean(creator.WithoutPlatforms(c.Text)), Categories: slices.Clone(c.Categories),
		Platforms: slices.DeleteFunc(slices.Clone(c.Platforms), func(on creator.Platform) bool { return !p.Covers(on) }),
		Countries: slices.Sorted(slices.Values(c.Countries)), Languages: slices.Sorted(slices.Values(c.Languages)),
		Followers: c.Followers, MinViews: c.MinViews, MinEngagement: c.MinEngagement,
	}
	// A provider matches the creators' own words, and few abroad write 数码.
	chinese := slices.ContainsFunc(slices.Concat(c.Countries, c.Languages), func(code string) bool {
		return slices.Contains([]string{"CN", "HK", "MO", "TW", "zh"}, code)
	})
	if !chinese {
		q.Text = index.InEnglish(q.Text)
		for i, category := range q.Categories {
			q.Categories[i] = index.InEnglish(category)
		}
	}
	return q
}

// searchProvider shows what was bought lately, or reserves the greatest cost and starts the call.
func (a *area) searchProvider(env *tools.Env, s search, from tools.Quoted) (tools.Result, error) {
	if !covers(from.Provider, s.Platforms) {
		return tools.Result{}, fault.New(fault.Invalid, "search.not_covered", from.Provider, sayFilter(env.Lang, s.Criteria, index.ByPlatform))
	}
	s.MaxPrice = money.Amount{} // no provider filters by it
	q := queryFor(from.Provider, s.Criteria)
	if err := from.Provider.Admit(q); err != nil {
		return tools.Result{}, err
	}
	p := purchase{
		Args: s.args, Filters: s.Criteria, Limit: s.Limit, Have: env.DB.BoughtSearch(from.Provider.Name(), q, env.Now),
		PerRow: from.Prices[provider.Search],
	}
	if price, sold := from.Prices[provider.Profile]; sold && from.Masks {
		p.Unmask = &price
	}
	if p.Have.Answers(s.Limit) {
		result := a.listBought(env, p, s.project, env.Lang.T("search.cached"))
		result.Answered = true
		return result, nil
	}
	return a.proposeSearch(env, s, from, p)
}

func (a *area) proposeSearch(env *tools.Env, s search, from tools.Quoted, p purchase) (tools.Result, error) {
	if err := s.project.CheckOpen(); err != nil {
		return tools.Result{}, err
	}
	if _, priced := from.Prices[provider.Search]; from.Err != nil {
		return tools.Result{}, from.Err
	} else if !priced {
		return tools.Result{}, &provider.Error{Provider: from.Provider, Trouble: provider.Unreadable}
	}
	l, most := env.Lang, from.SearchCost(p.wanted())
	spend, funds, err := env.Reserve(from, s.project, most, p.Have.Name())
	if err != nil {
		return tools.Result{}, err
	}
	p.Spend = spend
	a.paidSearch().Start(env, p)

	what := []string{text.Dots(from.Provider.Say(l), s.Say(l)), l.T("search.at_most", p.wanted())}
	if sent := p.Have.Query.Keywords(); !slices.Equal(sent, s.Categories) && strings.Join(sent, "") != s.Text {
		what[1] = text.Dots(l.T("search.keywords", l.List(sent)), what[1])
	}
	cost, confirm := l.T("search.cost", most, p.PerRow), l.T("search.confirm_paid", most)
	if most.Credits == 0 && most.Searches > 0 {
		cost, confirm = l.T("search.cost_no_credits", most), l.T("search.confirm_rationed", most)
	}
	preview := card(env, l.T("search.paid"), s.project)
	preview.Lines = slices.Concat(what, []string{cost, funds.Say(l)})
	if len(p.Have.Rows) > 0 {
		preview.Notes = []string{l.T("search.have", len(p.Have.Rows))}
	}
	if from.Masks {
		preview.Lines = append(preview.Lines, p.sayMasked(l))
	}
	type costData struct {
		Source       string           `json:"source"`
		Filters      index.Criteria   `json:"filters"`
		MostCredits  provider.Credits `json:"most_credits"`
		MostSearches int              `json:"most_searches,omitempty"`
		tools.Funds
	}
	return tools.Result{
		View: preview, Confirm: confirm, Credits: most.Credits.Ceil(), Touches: []string{"search/" + string(s.project.ID)},
		Data: tools.JSON(costData{spend.Provider, s.Criteria, most.Credits, most.Searches, funds}),
		ReadBack: func() view.View {
			waiting := card(env, l.T("search.searching"), s.project)
			waiting.Lines = what
			return waiting
		},
	}, nil
}

func (p purchase) sayMasked(l text.Lang) string {
	if p.Unmask == nil {
		return l.T("search.masked_unpriced")
	}
	return l.T("search.masked", *p.Unmask)
}

func (a *area) paidSearch() tools.JobDef[purchase, provider.Page] {
	return tools.JobDef[purchase, provider.Page]{
		Kind: "paid-search",
		Pace: func(ctx context.Context, caller access.Caller, p purchase) error {
			return a.providers[caller.Tenant].Pace(ctx, p.Spend.Provider)
		},
		Call: func(ctx context.Context, caller access.Caller, p purchase) (provider.Page, error) {
			source, err := a.providers[caller.Tenant].Named(p.Spend.Provider)
			if err != nil {
				return provider.Page{}, err
			}
			if err := provider.Honours(ctx, source, provider.Search, p.PerRow); err != nil {
				return provider.Page{}, err
			}
			return source.Search(ctx, p.Have.Query, p.wanted(), p.Have.Next)
		},
		Settle: a.settleSearch,
	}
}

func (a *area) settleSearch(env *tools.Env, p purchase, page provider.Page, err error) tools.Result {
	cost := p.Spend.Reserved
	if err == nil {
		cost.Credits = p.PerRow.Times(len(page.Rows))
	}
	env.Charge(&p.Spend, cost, err)
	env.Release(p.Spend)
	project, _ := env.DB.Project(p.Spend.Project)
	if err != nil {
		return searchFailed(env, p, project, err)
	}

	var named []creator.Creator
	for _, row := range page.Rows {
		if row.Masked() {
			p.Have.Rows = append(p.Have.Rows, env.DB.AddLead(p.Spend.Provider, row))
		} else {
			named = append(named, row.Creator)
		}
	}
	for _, c := range env.DB.AddCreators(named) {
		p.Have.Rows = append(p.Have.Rows, c.ID)
	}
	p.Have.Asked, p.Have.Next = p.Limit, page.Next
	env.DB.PutBoughtSearch(p.Have)
	return a.listBought(env, p, project, env.Lang.T("search.bought", len(page.Rows), cost))
}

func searchFailed(env *tools.Env, p purchase, project campaign.Project, err error) tools.Result {
	l := env.Lang
	paid := l.T("spend.not_charged")
	if !p.Spend.Unsure.IsZero() {
		paid = l.T("spend.possibly_charged", p.Spend.Unsure)
	} else if !p.Spend.Charged.IsZero() {
		paid = l.T("spend.charged", p.Spend.Charged)
	}
	v := card(env, l.T("search.no_result"), project)
	v.Lines = []string{tools.SayFailure(err, l), paid}
	v.Offers = []view.Offer{
		tools.Button(l.T("spend.check_balance"), "list_spend", struct{}{}),
		tools.Button(l.T("search.again", p.Spend.Reserved), searchTool, p.Args),
	}
	type failureData struct {
		Trouble provider.Trouble `json:"trouble,omitempty"`
		Charged provider.Cost    `json:"charged"`
		Unsure  provider.Cost    `json:"possibly_charged"`
	}
	return tools.Result{
		Status: tools.Failed, Reason: strings.Join(v.Lines, " "), View: v,
		Data: tools.JSON(failureData{provider.TroubleOf(err), p.Spend.Charged, p.Spend.Unsure}),
	}
}
