package shortlist

import (
	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/money"
	"daren/internal/quote"
	"daren/internal/text"
	"daren/internal/view"
	"daren/tools"
)

// A desk is a call's environment with one project laid out on it, as the agency's staff see it.
type desk struct {
	*tools.Env
	project campaign.Project
	brief   campaign.BriefVersion
	rounds  []campaign.Shortlist
	budget  money.Amount
	markup  quote.Percent
}

func newDesk(env *tools.Env, p campaign.Project) *desk {
	customer, _ := env.DB.Customer(p.Customer)
	brief := env.DB.Brief(p.ID)
	return &desk{env, p, brief, env.DB.Shortlists(p.ID), brief.Budget, quote.Percent(customer.Markup)}
}

// openDesk resolves a project that may still be changed.
func openDesk(env *tools.Env, project string) (*desk, error) {
	p, err := env.OpenProject(project)
	return newDesk(env, p), err
}

// afresh returns the desk as the store has it now, for a read-back.
func (d *desk) afresh() *desk { return newDesk(d.Env, d.project) }

func (d *desk) card(title string) view.View { return d.Card(title, d.project) }

func (d *desk) terms() quote.Terms {
	return quote.Terms{Markup: d.markup, Currency: d.budget.Currency(), Convert: d.project.Convert}
}

// An entry is a candidate with their creator.
type entry struct {
	campaign.Candidate
	creator creator.Creator
}

// entries returns the candidates for whom keep is true.
func (d *desk) entries(keep func(campaign.Candidate) bool) []entry {
	var list []entry
	for _, candidate := range d.DB.Candidates(d.project.ID) {
		if keep(candidate) {
			list = append(list, d.entry(candidate))
		}
	}
	return list
}

func (d *desk) entry(candidate campaign.Candidate) entry {
	c, found := d.DB.Creator(candidate.Creator)
	if !found {
		c = creator.Creator{ID: candidate.Creator, Name: candidate.Name}
	}
	return entry{candidate, c}
}

func everyone(campaign.Candidate) bool { return true }

// fresh returns a candidate as a round would freeze them now. With no price of
// either kind, their rate card stands in as an estimate.
func (d *desk) fresh(e entry) campaign.Pick {
	q := e.Quote(d.brief.Formats)
	if q.Amount.IsZero() && q.ClientPrice.IsZero() && e.creator.Price != nil {
		q.Amount, q.Estimate = e.creator.Price.Amount, true
	}
	return campaign.Pick{Number: e.Number, Account: campaign.Public(e.creator), Quote: q, Price: d.terms().Price(q, d.Now)}
}

// pick returns a candidate at the price that counts: their round's, if they are in one.
func (d *desk) pick(e entry) campaign.Pick {
	if _, frozen, found := campaign.LatestPick(d.rounds, e.Number); found {
		return d.today(frozen)
	}
	return d.fresh(e)
}

// today notes that a frozen quote has run out since.
func (d *desk) today(p campaign.Pick) campaign.Pick {
	p.Price.Expired = p.Quote.Until.Over(d.Now)
	return p
}

// chosen returns those who count against the budget.
func (d *desk) chosen() (picks []campaign.Pick) {
	for _, e := range d.entries(func(c campaign.Candidate) bool { return c.Selection.Chosen() }) {
		picks = append(picks, d.pick(e))
	}
	return picks
}

func total(picks []campaign.Pick) (t quote.Total) {
	for _, p := range picks {
		t.Add(p.Price)
	}
	return t
}

// totalNotes sets the chosen against the budget, and says so if only a markup keeps a price unknown.
func (d *desk) totalNotes() (notes []string) {
	picks := d.chosen()
	if len(picks) == 0 {
		return nil
	}
	notes = []string{total(picks).Against(d.budget, d.Lang)}
	for _, p := range picks {
		if d.markup == "" && p.Price.Client.IsZero() && !p.Price.NetCost.IsZero() {
			return append(notes, d.Lang.T("quotes.no_markup"))
		}
	}
	return notes
}

// priced says a pick's price to staff: 对客 4,200 美元 · CPM 50 美元（按均播）.
func (d *desk) priced(p campaign.Pick) string {
	l := d.Lang
	parts := []string{sayPrice(l, p, text.P("price.for_client", sayAmount(l, p.Price)), text.P("price.unknown"))}
	if p.Price.Expired {
		parts = append(parts, l.T("price.expired", p.Quote.Until))
	}
	if p.Price.Margin.Sign() < 0 {
		parts = append(parts, l.T("price.below_cost"))
	}
	if d.overCap(p.Price) {
		parts = append(parts, l.T("price.over_cap"))
	}
	return text.Dots(parts...)
}

func (d *desk) overCap(p quote.Price) bool {
	price, _ := d.project.Convert(p.Client, d.brief.MaxPrice.Currency())
	order, err := price.Cmp(d.brief.MaxPrice)
	return err == nil && order > 0
}

func sayPrice(l text.Lang, p campaign.Pick, known, unknown text.Phrase) string {
	if p.Price.Client.IsZero() {
		return unknown.Say(l)
	}
	said := quote.Clauses(l, p.Price.Format, known.Say(l))
	if cpm := p.CPM(); !cpm.IsZero() {
		said = text.Dots(said, l.T("price.cpm", cpm))
	}
	return said
}

func sayAmount(l text.Lang, p quote.Price) string {
	if p.Estimate {
		return l.T("quote.estimated", p.Client)
	}
	return p.Client.Say(l)
}

// standing says where a candidate stands and at what price. That a price is
// unknown is said only where it leaves a gap in the total.
func (d *desk) standing(e entry) string {
	p := d.pick(e)
	if e.Selection == campaign.Rejected || p.Price.Client.IsZero() && !e.Selection.Chosen() {
		return e.Say(d.Lang)
	}
	return text.Dots(e.Say(d.Lang), d.priced(p))
}

func (d *desk) row(e entry, detail string) view.Row {
	return d.Row(d.project.ID, e.Number, e.creator, detail)
}

// edit saves a candidate so that the receipt can undo it, and shows them on the preview.
func (d *desk) edit(result *tools.Result, e entry, detail string) {
	d.DB.EditCandidate(e.Candidate)
	d.list(result, e, detail)
}

func (d *desk) list(result *tools.Result, e entry, detail string) {
	result.View.Rows = append(result.View.Rows, d.row(e, detail))
	result.Touches = append(result.Touches, "candidate/"+string(e.Project)+"/"+string(e.Creator))
}

func changed(before, after string) string {
	if before == after || before == "" {
		return after
	}
	return before + " → " + after
}
