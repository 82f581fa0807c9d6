package sourcing

import (
	"context"
	"errors"
	"slices"
	"time"

	"daren/internal/access"
	"daren/internal/creator"
	"daren/internal/fault"
	"daren/internal/text"
	"daren/internal/view"
	"daren/store/index"
	"daren/store/records"
	"daren/tools"
)

// A Provider sells creator data to one tenant. An error that it returns means
// that nothing was charged, unless it wraps [tools.ErrUnknownOutcome] or is a
// timeout. A fault is shown to the person who asked.
type Provider interface {
	text.Sayer
	// Name is what the argument "source" calls it.
	Name() string
	Covers(creator.Platform) bool
	// Quote is free.
	Quote(context.Context) (Quote, error)
	// Search must not cost more than the order allows.
	Search(context.Context, Order) (Delivery, error)
}

// A Quote is a provider's present price and the tenant's balance, in credits.
type Quote struct {
	PerSearch, PerCreator int
	Balance               int
}

// An Order is a search that someone has agreed to pay for.
type Order struct {
	index.Criteria
	Limit       int `json:"limit"`
	MostCredits int `json:"most_credits"`
}

// A Delivery is what a search found, without ids, and what it cost.
type Delivery struct {
	Creators []creator.Creator
	Credits  int
}

func (a *area) provider(tenant access.TenantID, name string) (Provider, error) {
	names := []string{library}
	for _, p := range a.providers[tenant] {
		if slices.Contains([]string{text.Fold(p.Name()), text.Fold(p.Say(text.ZH)), text.Fold(p.Say(text.EN))}, text.Fold(name)) {
			return p, nil
		}
		names = append(names, p.Name())
	}
	return nil, fault.New(fault.Invalid, "search.no_provider", text.Clip(name, longestQuote), text.EN.List(names))
}

func covers(p Provider, platforms []creator.Platform) bool {
	return len(platforms) == 0 || slices.ContainsFunc(platforms, p.Covers)
}

// A purchase is the body of a paid search's job.
type purchase struct {
	Order Order         `json:"order"`
	Spend records.Spend `json:"spend"`
	Args  searchArgs    `json:"args"` // to search again
}

// proposeSearch reserves the greatest cost and starts the call.
func (a *area) proposeSearch(env *tools.Env, s search, from source) (tools.Result, error) {
	l, provider := env.Lang, from.provider
	if !covers(provider, s.Platforms) {
		return tools.Result{}, fault.New(fault.Invalid, "search.not_covered", provider, sayFilter(l, s.Criteria, index.ByPlatform))
	}
	if err := s.project.CheckOpen(); err != nil {
		return tools.Result{}, err
	}
	most := from.quote.PerSearch + s.Limit*from.quote.PerCreator
	left, err := afford(env, s, from, most)
	if err != nil {
		return tools.Result{}, err
	}
	spend := records.Spend{
		ID: env.NewID(), Provider: provider.Name(), Project: s.project.ID, By: env.Caller.Member, At: env.Now,
		Credits: most, State: records.SpendReserved,
	}
	env.DB.PutSpend(spend)
	a.paidSearch().Start(env, purchase{Order{s.Criteria, s.Limit, most}, spend, s.args})

	preview := card(env, l.T("search.paid"), s.project)
	what := []string{text.Dots(provider.Say(l), s.Say(l)), l.T("search.at_most", s.Limit)}
	preview.Lines = slices.Concat(what, []string{l.T("search.cost", most, from.quote.PerCreator), left})
	type costData struct {
		Source      string         `json:"source"`
		Filters     index.Criteria `json:"filters"`
		MostCredits int            `json:"most_credits"`
	}
	return tools.Result{
		View: preview, Confirm: l.T("search.confirm_paid", most), Credits: most,
		Data: tools.JSON(costData{provider.Name(), s.Criteria, most}),
		ReadBack: func() view.View {
			waiting := card(env, l.T("search.searching"), s.project)
			waiting.Lines = what
			return waiting
		},
	}, nil
}

// afford refuses a cost that the balance or a budget cannot bear, counting calls
// that are still under way. It returns what is left before this one.
func afford(env *tools.Env, s search, from source, cost int) (string, error) {
	l, tenant := env.Lang, env.DB.Tenant()
	day := func(t time.Time) string {
		return access.Member{TimeZone: tenant.TimeZone}.Local(t).Format(time.DateOnly)
	}
	balance, today, project := from.quote.Balance, tenant.Policy.DailyCredits, s.project.Credits
	thisDay := day(env.Now)
	for _, spend := range env.DB.Spends() {
		if spend.State == records.SpendReserved && spend.Provider == from.provider.Name() {
			balance -= spend.Credits
		}
		if env.Now.Sub(spend.At).Abs() < 48*time.Hour && day(spend.At) == thisDay {
			today -= spend.Credits
		}
		if spend.Project == s.project.ID {
			project -= spend.Credits
		}
	}
	capped := s.project.Credits > 0
	switch {
	case cost > balance:
		return "", fault.New(fault.Limit, "search.over_balance", cost, max(0, balance))
	case cost > today:
		return "", fault.New(fault.Limit, "search.over_day", cost, max(0, today), tenant.Policy.DailyCredits)
	case capped && cost > project:
		return "", fault.New(fault.Limit, "search.over_project", cost, max(0, project), s.project.Credits)
	case capped && project <= today:
		return l.T("search.left_project", balance, project), nil
	}
	return l.T("search.left_today", balance, today), nil
}

func (a *area) paidSearch() tools.JobDef[purchase, Delivery] {
	return tools.JobDef[purchase, Delivery]{
		Kind: "paid-search",
		Call: func(ctx context.Context, caller access.Caller, p purchase) (Delivery, error) {
			provider, err := a.provider(caller.Tenant, p.Spend.Provider)
			if err != nil {
				return Delivery{}, err
			}
			return provider.Search(ctx, p.Order)
		},
		Settle: a.settle,
	}
}

func (a *area) settle(env *tools.Env, p purchase, got Delivery, err error) tools.Result {
	if err != nil {
		return settleFailure(env, p, err)
	}
	p.Spend.Credits, p.Spend.State = got.Credits, records.SpendSettled
	env.DB.PutSpend(p.Spend)

	project, _ := env.DB.Project(p.Spend.Project)
	excluded, leftOut := exclusions(env, project), map[index.Cause]int{}
	listed := map[creator.ID]bool{}
	creators := slices.DeleteFunc(env.DB.AddCreators(got.Creators), func(c creator.Creator) bool {
		again := listed[c.ID]
		listed[c.ID] = true
		for _, id := range append([]creator.ID{c.ID}, c.Formerly...) {
			if cause := excluded[id]; cause != "" && !again {
				leftOut[cause]++
				return true
			}
		}
		return again
	})
	l := env.Lang
	list := newListing(env, project, l.T("search.bought", len(got.Creators), got.Credits), searchData{
		Total: len(creators), Source: p.Spend.Provider, Filters: p.Order.Criteria, LeftOut: leftOut, Credits: &got.Credits,
	})
	for _, c := range creators {
		fit := index.Reason{Match: index.CategoryHas}
		list.add(c, why(l, search{Query: index.Query{Criteria: p.Order.Criteria}}, c, []index.Reason{fit, {Match: index.BioHas}}))
	}
	if provider, err := a.provider(env.Caller.Tenant, p.Spend.Provider); err == nil {
		list.card.Notes = []string{l.T("search.from_provider", provider, l.Day(env.Now))}
	}
	return list.result()
}

func settleFailure(env *tools.Env, p purchase, err error) tools.Result {
	l := env.Lang
	project, _ := env.DB.Project(p.Spend.Project)
	v := card(env, l.T("search.no_result"), project)
	if errors.Is(err, tools.ErrUnknownOutcome) || errors.Is(err, context.Canceled) {
		p.Spend.State = records.SpendUnknown
		v.Lines = []string{l.T("search.possibly_charged", p.Spend.Credits)}
	} else {
		p.Spend.State, p.Spend.Credits = records.SpendSettled, 0
		v.Lines = []string{l.T("search.provider_failed"), l.T("search.not_charged")}
		if fault.CodeOf(err) != fault.Internal {
			v.Lines[0] = fault.Say(err, l)
		}
	}
	env.DB.PutSpend(p.Spend)
	v.Offers = []view.Offer{tools.Button(l.T("search.again", p.Order.MostCredits), searchTool, p.Args)}
	return tools.Result{Status: tools.Failed, Reason: text.Dots(v.Lines...), View: v, Data: tools.JSON(p.Spend)}
}
