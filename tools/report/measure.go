package report

import (
	"strconv"

	"daren/internal/deal"
	"daren/internal/money"
	"daren/internal/quote"
	"daren/internal/text"
)

// A verdict says how a result stands to its KPI. The zero value is that there is no KPI.
type verdict string

const (
	met       verdict = "met"
	missed    verdict = "missed"
	undecided verdict = "undecided" // what is unknown could still turn it
)

func (v verdict) Say(l text.Lang) string {
	switch v {
	case met:
		return l.T("report.met")
	case missed:
		return l.T("report.missed")
	case undecided:
		return l.T("report.undecided")
	default:
		return ""
	}
}

// A measure is one of the campaign's totals beside its KPI. Its numbers are plain decimals, and empty if unknown.
type measure struct {
	Name     string  `json:"name"`
	Value    string  `json:"value,omitempty"`
	Currency string  `json:"currency,omitempty"`
	Target   string  `json:"target,omitempty"`
	Verdict  verdict `json:"verdict,omitempty"`
	Gap      string  `json:"gap,omitempty"` // what the value leaves out

	label, value, target string // for people
}

// Say implements [text.Sayer]: 播放 120万（目标 ≥ 100万，达标）.
func (m measure) Say(l text.Lang) string {
	said := l.T("card.field", m.label, m.value)
	if m.target != "" {
		said = l.T("report.against", said, m.target, m.Verdict)
	}
	return quote.Clauses(l, said, m.Gap)
}

// measures returns views, engagements, CPM and CPE, and any other count that has a KPI or leads to sales.
func (c closing) measures() (all []measure) {
	for _, metric := range deal.Metrics() {
		count := c.deals.Count(metric)
		_, asked := c.kpis.Least[metric]
		sales := (metric == deal.Clicks || metric == deal.Orders) && count.Known > 0
		if asked || sales || metric == deal.Views || metric == deal.Engagements {
			all = append(all, c.counted(metric, count))
		}
	}
	return append(all,
		c.divided("cpm", "CPM", c.deals.CPM(deal.ClientPrice), c.kpis.MaxCPM),
		c.divided("cpe", "CPE", c.deals.CPE(deal.ClientPrice), c.kpis.MaxCPE))
}

// spent sets the client prices against the budget.
func (c closing) spent() measure {
	total := c.deals.Total(deal.ClientPrice)
	m := measure{label: c.l.T("report.spend"), value: total.Known.Say(c.l)}
	if total.Unknown > 0 {
		m.Gap = c.l.T("quote.count_unknown", total.Unknown)
	}
	if total.Untaxed > 0 {
		m.Gap = quote.Clauses(c.l, m.Gap, c.l.T("quote.count_untaxed", total.Untaxed))
	}
	if c.budget.IsZero() {
		return m
	}
	switch left, err := total.Left(c.budget); {
	case left.Sign() < 0:
		m.Verdict = missed
	case err != nil || total.Unknown+total.Untaxed > 0 || c.partial:
		m.Verdict = undecided
	default:
		m.Verdict = met
	}
	m.target = "≤ " + c.budget.Say(c.l)
	return m
}

func (c closing) counted(metric deal.Metric, count deal.Count) measure {
	m := measure{Name: string(metric), label: c.deals.Name(metric).Say(c.l), value: c.l.T("money.unknown")}
	if count.Known > 0 {
		m.Value, m.value = strconv.FormatInt(count.Sum, 10), c.l.T("deals.number", count.Sum)
	}
	if count.Known > 0 && count.Unknown > 0 {
		m.Gap = c.l.T("report.posts_unknown", count.Unknown)
	}
	least, asked := c.kpis.Least[metric]
	if !asked {
		return m
	}
	m.Target, m.target = strconv.FormatInt(least, 10), "≥ "+c.l.T("deals.number", least)
	switch {
	case count.Sum >= least:
		m.Verdict = met
	case count.Unknown > 0 || c.unpublished() > 0 || c.partial:
		m.Verdict = undecided
	default:
		m.Verdict = missed
	}
	return m
}

func (c closing) divided(name, label string, ratio deal.Ratio, most money.Amount) measure {
	m := measure{Name: name, Value: ratio.Amount.Number(), Currency: ratio.Amount.Currency(), label: label, value: ratio.Amount.Say(c.l)}
	whole := ratio.Deals == len(c.deals)
	switch {
	case ratio.Deals > 0 && ratio.Amount.IsZero() && len(c.deals.Total(deal.ClientPrice).Known) > 1:
		m.Gap = c.l.T("quote.no_rate")
	case ratio.Deals > 0 && !whole:
		m.Gap = c.l.T("report.over_some", ratio.Deals, len(c.deals))
	}
	if most.IsZero() {
		return m
	}
	m.Target, m.target = most.Number(), "≤ "+most.Say(c.l)
	switch order, err := ratio.Amount.Cmp(most); {
	case err != nil || !whole || c.partial:
		m.Verdict = undecided
	case order > 0:
		m.Verdict = missed
	case c.deals.Total(deal.ClientPrice).Untaxed > 0:
		m.Verdict = undecided
	default:
		m.Verdict = met
	}
	return m
}
