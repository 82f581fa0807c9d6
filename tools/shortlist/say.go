package shortlist

import (
	"slices"

	"daren/internal/campaign"
	"daren/internal/quote"
	"daren/internal/text"
)

// totalNotes sets the chosen against the budget, and says what would close a gap in that total.
func (d *desk) totalNotes() []string { return d.totals(len(d.rounds) > 1) }

// totals is totalNotes. Beside a round's own total, it says that it is the whole project's.
func (d *desk) totals(besideRound bool) (notes []string) {
	picks := d.chosen()
	if len(picks) == 0 {
		return nil
	}
	sum := d.inBudgetCurrency(picks)
	if notes = []string{sum.Against(d.budget, d.Lang)}; besideRound {
		notes[0] = d.Lang.T("round.whole_total", notes[0])
	}
	if _, err := sum.Left(d.budget); err != nil && !d.budget.IsZero() {
		notes = append(notes, d.Lang.T("quotes.no_rate"))
	}
	for _, p := range picks {
		if d.customer.Markup == "" && p.Price.Client.IsZero() && !p.Price.NetCost.IsZero() && !p.Quote.Estimate {
			return append(notes, d.Lang.T("quotes.no_markup"))
		}
	}
	return notes
}

// priced says a pick's price to staff: 对客 4,200 美元 · CPM 50 美元.
func (d *desk) priced(p campaign.Pick) string {
	l := d.Lang
	amount := p.Price.Tax.Qualify(l, sayAmount(l, p.Price))
	parts := []string{sayPrice(l, p, text.P("price.for_client", amount), text.P("price.unknown"))}
	if p.Price.Expired {
		parts = append(parts, l.T("price.expired", p.Quote.Until))
	}
	if p.Price.Margin.Sign() < 0 {
		parts = append(parts, l.T("price.below_cost"))
	}
	if d.exceeds(p.Price.Client, d.brief.MaxPrice) {
		parts = append(parts, l.T("price.over_cap"))
	}
	if d.exceeds(p.CPM(), d.kpis.MaxCPM) {
		parts = append(parts, l.T("price.over_kpi", "CPM", d.kpis.MaxCPM))
	}
	if d.exceeds(p.CPE(), d.kpis.MaxCPE) {
		parts = append(parts, l.T("price.over_kpi", "CPE", d.kpis.MaxCPE))
	}
	return text.Dots(parts...)
}

func sayPrice(l text.Lang, p campaign.Pick, known, unknown text.Phrase) string {
	if p.Price.Client.IsZero() {
		return unknown.Say(l)
	}
	said := text.Dots(p.Price.Format, known.Say(l))
	if cpm := p.CPM(); !cpm.IsZero() {
		said = text.Dots(said, l.T("price.cpm", cpm))
	}
	return said
}

// cpmNote says once what the CPMs on a card rest on, if it has any.
func cpmNote(l text.Lang, picks ...campaign.Pick) []string {
	if !slices.ContainsFunc(picks, func(p campaign.Pick) bool { return !p.CPM().IsZero() }) {
		return nil
	}
	return []string{l.T("price.cpm_basis")}
}

// figureNotes say what a round's figures rest on.
func figureNotes(l text.Lang, round campaign.Shortlist) []string {
	notes := cpmNote(l, round.Creators...)
	if round.Refigured {
		notes = append(notes, l.T("round.refigured"))
	}
	return notes
}

func sayCost(l text.Lang, p campaign.Pick) string {
	if p.Quote.Untaxed() {
		return quote.Excluded.Qualify(l, p.Price.NetCost.Say(l))
	}
	return p.Price.NetCost.Say(l)
}

func sayAmount(l text.Lang, p quote.Price) string {
	if p.Estimate {
		return l.T("quote.estimated", p.Client)
	}
	return p.Client.Say(l)
}

// standing says where a candidate stands and at what price.
func (d *desk) standing(e entry) string {
	if e.Selection == campaign.Rejected {
		return e.Say(d.Lang)
	}
	return text.Dots(e.Say(d.Lang), d.offer(e))
}

// offer says a candidate's price and pitch. That a price is unknown is said
// only where it leaves a gap in the total.
func (d *desk) offer(e entry) string {
	l, p := d.Lang, d.pick(e)
	var parts []string
	if !p.Price.Client.IsZero() || e.Selection.Chosen() {
		parts = append(parts, d.priced(p))
	}
	if e.Round == 0 && p.Price.Client.IsZero() && !p.Price.NetCost.IsZero() { // or the quote would show nowhere
		parts = append(parts, l.T("price.net_cost", sayCost(l, p)))
	}
	if e.Round == 0 {
		parts = append(parts, e.Pitch.Say(l)) // a round would freeze it too
	} else if d.requoted(e) {
		price := d.fresh(e).Price
		parts = append(parts, l.T("price.requoted", price.Tax.Qualify(l, sayAmount(l, price))))
	}
	return text.Dots(parts...)
}

func changed(before, after string) string {
	if before == after || before == "" {
		return after
	}
	return before + " → " + after
}
