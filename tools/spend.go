package tools

import (
	"context"
	"errors"
	"slices"
	"time"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/internal/fault"
	"daren/internal/provider"
	"daren/internal/text"
	"daren/store/records"
)

// Providers are each tenant's sources of creator data.
type Providers map[access.TenantID]provider.Set

// Quoted is a provider with its present prices. Err waits until a price is
// needed, so that what is already bought can be shown while the provider is down.
type Quoted struct {
	Provider provider.Provider
	provider.Quote
	Err error
}

// AskPrices asks a provider, at no cost, what some items cost.
func AskPrices(ctx context.Context, p provider.Provider, items ...provider.Item) Quoted {
	quote, err := p.Quote(ctx, items...)
	return Quoted{p, quote, err}
}

// Funds are what is left to spend, once purchases under way have had their most. Nil is no known limit.
type Funds struct {
	Balance  *provider.Credits `json:"balance,omitempty"`
	Today    provider.Credits  `json:"left_today"`
	Project  *provider.Credits `json:"left_for_project,omitempty"`
	Searches *int              `json:"searches_left,omitempty"`
}

// Say returns the balance and the tightest budget, as a line of a card.
func (f Funds) Say(l text.Lang) string {
	if f.Searches != nil {
		return l.T("spend.searches_left", *f.Searches)
	}
	balance, budget := l.T("spend.balance_unknown"), l.T("spend.left_today", f.Today)
	if f.Balance != nil {
		balance = l.T("spend.balance", *f.Balance)
	}
	if f.Project != nil && *f.Project <= f.Today {
		budget = l.T("spend.left_project", *f.Project)
	}
	return text.Dots(balance, budget)
}

// Funds returns what a project, which may be zero, can spend with a provider.
func (e *Env) Funds(from Quoted, p campaign.Project) Funds {
	tenant := e.DB.Tenant()
	now := access.Member{TimeZone: tenant.TimeZone}.Local(e.Now)
	midnight := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, now.Location())
	var reserved, today, project provider.Credits
	var searches int
	counts := func(s *records.Spend) bool {
		return !s.Reserved.IsZero() || !s.At.Before(midnight) || p.Credits > 0 && s.Project == p.ID || from.Ration != nil && !s.At.Before(from.Ration.Since)
	}
	for _, s := range e.DB.SpendsWhere(counts) {
		// What is still reserved will be spent from now on, whenever it was approved.
		since := func(t time.Time) provider.Cost {
			if s.At.Before(t) {
				return s.Reserved
			}
			return s.Counted()
		}
		today += since(midnight).Credits
		if s.Project == p.ID {
			project += s.Counted().Credits
		}
		if s.Provider != from.Provider.Name() {
			continue
		}
		if reserved += s.Reserved.Credits; from.Ration != nil {
			searches += since(from.Ration.Since).Searches
		}
	}

	funds := Funds{Today: max(0, provider.Whole(tenant.Policy.DailyCredits)-today)}
	if from.Balance != nil {
		funds.Balance = new(max(0, *from.Balance-reserved))
	}
	if p.Credits > 0 {
		funds.Project = new(max(0, provider.Whole(p.Credits)-project))
	}
	if from.Ration != nil {
		funds.Searches = new(max(0, from.Ration.Searches-searches))
	}
	return funds
}

// Reserve holds the greatest cost of a purchase, and returns the funds before
// it. Run commits with the approval, so approvals that race cannot overspend.
func (e *Env) Reserve(from Quoted, p campaign.Project, most provider.Cost, buying ...string) (records.Spend, Funds, error) {
	spend := records.Spend{
		ID: e.NewID(), Provider: from.Provider.Name(), Project: p.ID, By: e.Caller.Member, At: e.Now, Reserved: most, Buying: buying,
	}
	funds := e.Funds(from, p)
	for _, other := range e.DB.SpendsWhere(func(s *records.Spend) bool { return len(s.Buying) > 0 }) {
		if slices.ContainsFunc(other.Buying, func(thing string) bool { return slices.Contains(buying, thing) }) {
			return spend, funds, fault.New(fault.Conflict, "spend.under_way", e.DB.MemberName(other.By))
		}
	}
	var err error
	switch cost := most.Credits; {
	case funds.Searches != nil && most.Searches > *funds.Searches:
		err = &provider.Error{Provider: from.Provider, Trouble: provider.DailyLimit}
	case funds.Balance != nil && cost > *funds.Balance:
		err = fault.New(fault.Limit, "spend.over_balance", cost, *funds.Balance)
	case cost > funds.Today:
		err = fault.New(fault.Limit, "spend.over_day", cost, funds.Today, e.DB.Tenant().Policy.DailyCredits)
	case funds.Project != nil && cost > *funds.Project:
		err = fault.New(fault.Limit, "spend.over_project", cost, *funds.Project, p.Credits)
	default:
		e.DB.PutSpend(spend)
	}
	return spend, funds, err
}

// Charge books a call that ended in err, and that costs price if it was
// served. It reports whether the call is possibly charged.
func (e *Env) Charge(s *records.Spend, price provider.Cost, err error) (unsure bool) {
	failure, _ := errors.AsType[*provider.Error](err)
	switch {
	case err == nil:
		s.Charged = s.Charged.Plus(price)
	case failure != nil && !failure.Used.IsZero():
		s.Charged = s.Charged.Plus(failure.Used)
	case errors.Is(err, ErrUnknownOutcome) || provider.PossiblyCharged(err):
		s.Unsure, unsure = s.Unsure.Plus(price), !price.IsZero()
	}
	s.At = e.Now
	return unsure
}

// Hold saves a spend with only what its remaining calls may cost reserved.
func (e *Env) Hold(s records.Spend, remaining provider.Cost) {
	s.Reserved = remaining
	e.DB.PutSpend(s)
}

// Release saves a spend that has ended.
func (e *Env) Release(s records.Spend) {
	s.Buying = nil
	e.Hold(s, provider.Cost{})
}

// SayFailure says why an outside call gave no result, and what to do next.
func SayFailure(err error, l text.Lang) string {
	switch {
	case errors.Is(err, ErrStopped):
		return l.T("job.stopped")
	case errors.Is(err, ErrUnknownOutcome):
		return l.T("job.cut_off")
	}
	return fault.Say(err, l)
}
