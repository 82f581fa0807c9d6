package shortlist

import (
	"slices"

	"daren/internal/campaign"
	"daren/internal/money"
	"daren/internal/quote"
)

func (d *desk) terms() quote.Terms { return d.project.Terms(d.customer, d.budget.Currency()) }

// fresh returns a candidate as a round would freeze them now.
func (d *desk) fresh(e entry) campaign.Pick {
	q := e.QuoteOrRateCard(d.brief.Formats, e.creator)
	return campaign.Pick{Number: e.Number, Account: campaign.Public(e.creator), Quote: q, Price: d.terms().Price(q, d.Now), Pitch: e.Pitch}
}

// pick returns a candidate at the price that counts: their round's, if they are in one.
func (d *desk) pick(e entry) campaign.Pick {
	if _, frozen, found := campaign.LatestPick(d.rounds, e.Number); found {
		return d.renewed(frozen, e.Candidate)
	}
	return d.fresh(e)
}

// today notes that a frozen quote has run out since, unless the creator has renewed it on the same terms.
func (d *desk) today(p campaign.Pick) campaign.Pick {
	candidate, _ := d.DB.Candidate(d.project.ID, p.Account.ID)
	return d.renewed(p, candidate)
}

func (d *desk) renewed(p campaign.Pick, candidate campaign.Candidate) campaign.Pick {
	if at := slices.IndexFunc(candidate.Quotes, p.Quote.SameTerms); at >= 0 {
		p.Quote.Until = candidate.Quotes[at].Until
	}
	p.Price.Expired = p.Quote.Until.Over(d.Now)
	return p
}

// requoted reports whether a candidate has a price that their round lacks: from
// another quote, or firm where it had none or an expired one.
// A new markup or rate alone is no news.
func (d *desk) requoted(e entry) bool {
	_, frozen, found := campaign.LatestPick(d.rounds, e.Number)
	fresh := d.fresh(e)
	firmedUp := (frozen.Price.Client.IsZero() || frozen.Price.Expired) && !fresh.Price.Estimate && !fresh.Price.Expired
	return found && frozen.Repriced(fresh.Price) && (firmedUp || !frozen.Quote.SameTerms(fresh.Quote))
}

// chosen returns those who count against the budget.
func (d *desk) chosen() (picks []campaign.Pick) {
	for _, e := range d.entries(func(c campaign.Candidate) bool { return c.Selection.Chosen() }) {
		picks = append(picks, d.pick(e))
	}
	return picks
}

// committed adds up the chosen. A price that was frozen in another currency counts at the project's rate, once it has one.
func (d *desk) committed() quote.Total { return d.inBudgetCurrency(d.chosen()) }

func (d *desk) inBudgetCurrency(picks []campaign.Pick) (t quote.Total) {
	terms := d.terms()
	for _, p := range picks {
		p.Price.Client = terms.In(terms.Currency, p.Price.Client)
		t.Add(p.Price)
	}
	return t
}

func total(picks []campaign.Pick) (t quote.Total) {
	for _, p := range picks {
		t.Add(p.Price)
	}
	return t
}

// exceeds reports whether an amount is over a ceiling, if both are known and a rate joins them.
func (d *desk) exceeds(a, ceiling money.Amount) bool {
	a, _ = d.project.Convert(a, ceiling.Currency())
	order, err := a.Cmp(ceiling)
	return err == nil && order > 0
}
