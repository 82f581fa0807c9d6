package deal

import (
	"cmp"
	"slices"

	"daren/internal/money"
	"daren/internal/quote"
	"daren/internal/text"
)

// A Tally is some deals to be added up.
type Tally []Deal

// Out returns how many posts have been published.
func (t Tally) Out() (n int) {
	for _, d := range t {
		n += d.Out()
	}
	return n
}

// Name returns what a metric is called on the deals' platform, if they share one.
func (t Tally) Name(m Metric) text.Phrase {
	if len(t) == 0 || slices.ContainsFunc(t, func(d Deal) bool { return d.Platform != t[0].Platform }) {
		return m.Name()
	}
	return m.NameOn(t[0].Platform)
}

// A Count is a metric added up over published posts.
type Count struct {
	Sum     int64
	Known   int // posts that have the figure
	Unknown int // and those that lack it
}

// Count adds up a metric.
func (t Tally) Count(m Metric) (c Count) {
	for _, d := range t {
		for _, p := range d.Posts {
			if n, known := p.Figures.Count(m); known {
				c.Sum, c.Known = c.Sum+n, c.Known+1
			} else if p.Out() {
				c.Unknown++
			}
		}
	}
	return c
}

// A Sum is one of a deal's amounts, with what is known of its tax.
type Sum struct {
	money.Amount
	Tax quote.Tax
}

// Say implements [text.Sayer]. An unknown amount says nothing.
func (s Sum) Say(l text.Lang) string {
	if s.IsZero() {
		return ""
	}
	return s.Tax.Qualify(l, s.Amount.Say(l))
}

// A Basis picks one of a deal's sums.
type Basis func(Deal) Sum

// unstated is stored for a price of whose tax nothing was said, where an empty basis would be read as the cost's.
const unstated quote.Tax = "unstated"

// SetPriceTax records the client price's tax basis. It comes after any change to the cost.
func (d *Deal) SetPriceTax(basis quote.Tax) {
	switch {
	case d.Price.IsZero():
		d.PriceTax = ""
	case basis == "" && d.Untaxed:
		d.PriceTax = unstated
	default:
		d.PriceTax = basis
	}
}

// ClientPrice is the basis that budgets and KPIs are stated on.
func ClientPrice(d Deal) Sum {
	if d.PriceTax == unstated {
		return Sum{Amount: d.Price}
	}
	return Sum{d.Price, cmp.Or(d.PriceTax, NetCost(d).Tax)}
}

// NetCost is what the agency pays.
func NetCost(d Deal) Sum {
	if d.Untaxed {
		return Sum{d.Cost, quote.Excluded}
	}
	return Sum{Amount: d.Cost}
}

// Margin is [Deal.Margin] as a basis.
func Margin(d Deal) Sum { return Sum{Amount: d.Margin()} }

// Total adds up an amount, and counts the deals that lack it or its tax.
func (t Tally) Total(basis Basis) (total quote.Total) {
	for _, d := range t {
		sum := basis(d)
		total.Add(quote.Price{Client: sum.Amount, Tax: sum.Tax})
	}
	return total
}

// A Ratio is money for each count, over the deals for which both are wholly known.
type Ratio struct {
	Amount money.Amount // unknown if there are no such deals, or their currencies differ
	Deals  int          // how many there are
}

// CPM returns the money for a thousand views, which stand in for impressions.
func (t Tally) CPM(basis Basis) Ratio { return t.ratio(basis, Views, quote.Price.CPM) }

// CPE returns the money for one engagement.
func (t Tally) CPE(basis Basis) Ratio { return t.ratio(basis, Engagements, quote.Price.Per) }

// ratio divides totals. A deal is in both or in neither: its money alone would count its figures as zero.
func (t Tally) ratio(basis Basis, m Metric, divide func(quote.Price, int64) money.Amount) Ratio {
	var measured Tally
	for _, d := range t {
		if (Tally{d}).Count(m).Known == len(d.Posts) && !basis(d).IsZero() {
			measured = append(measured, d)
		}
	}
	spent := measured.Total(basis).Known
	if len(spent) != 1 {
		return Ratio{Deals: len(measured)}
	}
	return Ratio{divide(quote.Price{Client: spent[0]}, measured.Count(m).Sum), len(measured)}
}
