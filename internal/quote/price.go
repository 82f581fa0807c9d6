package quote

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"daren/internal/money"
	"daren/internal/text"
)

// Terms are what a project brings to its quotes.
type Terms struct {
	Markup   Percent // the customer's, over net cost
	Currency string  // the budget's, or empty
	// Convert changes an amount's currency, and fails where no rate is stated.
	Convert func(a money.Amount, currency string) (money.Amount, error)
}

// In returns a in a currency if a rate allows, and otherwise as it is.
func (t Terms) In(currency string, a money.Amount) money.Amount {
	if converted, err := t.Convert(a, currency); err == nil {
		return converted.Round()
	}
	return a
}

// A Price is a quote worked out. Client, Format, Tax and Estimate are all that a client may learn.
type Price struct {
	Client   money.Amount `json:"client_price,omitzero"`
	Format   string       `json:"format,omitempty"`
	Tax      Tax          `json:"tax,omitempty"`
	Estimate bool         `json:"estimate,omitempty"`

	Expired bool         `json:"expired,omitempty"`
	NetCost money.Amount `json:"net_cost,omitzero"`
	Margin  money.Amount `json:"margin,omitzero"`
}

// Price works a quote out, in the terms' currency where there is a rate.
func (t Terms) Price(q Quote, now time.Time) Price {
	p := Price{Client: q.ClientPrice, Format: q.Format, Tax: q.Tax, Estimate: q.ClientEstimate, Expired: q.Until.Over(now)}
	cost := q.NetCost()
	switch {
	case p.Client.IsZero() && t.Markup != "":
		p.Client, _ = cost.Add(t.Markup.of(cost)) // unknown if the cost is
		p.Estimate = q.Estimate && !p.Client.IsZero()
		if q.TaxRate != "" {
			p.Tax = Included
		}
	case q.TaxRate != "" && !cost.IsZero():
		p.Tax = "" // the tax is in the cost, and nobody said whether it is in a price set by hand
	}
	if p.Client.IsZero() {
		p.Tax = ""
	}
	p.Client, p.NetCost = t.In(t.Currency, p.Client).Round(), t.In(t.Currency, cost)
	p.Margin, _ = p.Client.Sub(t.In(p.Client.Currency(), cost)) // unknown if either is, or no rate joins them
	return p
}

// ForClient returns what a client may learn of p. To them, a price whose quote has run out is an estimate.
func (p Price) ForClient() Price {
	return Price{Client: p.Client, Format: p.Format, Tax: p.Tax, Estimate: (p.Estimate || p.Expired) && !p.Client.IsZero()}
}

// CPM returns the client price of a thousand views.
func (p Price) CPM(views int64) money.Amount {
	thousand, _ := p.Client.Mul("1000")
	return Price{Client: thousand}.Per(views)
}

// Per returns the client price of one view or engagement. With none of them, it is unknown.
func (p Price) Per(count int64) money.Amount {
	each, _ := p.Client.Div(strconv.FormatInt(count, 10)) // a failure is an unknown amount
	return each
}

// A Sum is amounts added up, one for each currency among them.
type Sum []money.Amount

// Plus returns the sum with one more amount. An unknown one adds nothing.
func (s Sum) Plus(a money.Amount) Sum {
	if a.IsZero() {
		return s
	}
	s = slices.Clone(s)
	for i, part := range s {
		if both, err := part.Add(a); err == nil {
			s[i] = both
			return s
		}
	}
	return append(s, a)
}

// Say implements [text.Sayer].
func (s Sum) Say(l text.Lang) string {
	if len(s) == 0 {
		return l.T("money.unknown")
	}
	said := make([]string, len(s))
	for i, part := range s {
		said[i] = part.Say(l)
	}
	return strings.Join(said, " + ")
}

// A Total adds up client prices, and counts those that it cannot vouch for.
type Total struct {
	Known     Sum `json:"known,omitempty"`
	Unknown   int `json:"unknown"`
	Estimated int `json:"estimated,omitempty"`
	Expired   int `json:"expired,omitempty"`
	Untaxed   int `json:"before_tax,omitempty"`
}

// Add counts one more price.
func (t *Total) Add(p Price) {
	t.Known = t.Known.Plus(p.Client)
	if p.Tax == Excluded && !p.Client.IsZero() {
		t.Untaxed++
	}
	switch {
	case p.Client.IsZero():
		t.Unknown++
	case p.Expired:
		t.Expired++
	case p.Estimate:
		t.Estimated++
	}
}

// Left returns what the known prices leave of a budget, which is negative if
// they exceed it. It fails if one of them is in another currency.
func (t Total) Left(budget money.Amount) (left money.Amount, err error) {
	left = budget
	for _, part := range t.Known {
		if left, err = left.Sub(part); err != nil {
			break
		}
	}
	return left, err
}

// Against says the total beside a budget, which may be unknown.
func (t Total) Against(budget money.Amount, l text.Lang) string {
	said := l.T("quote.total", t.Known)
	if t.Unknown > 0 && len(t.Known) > 0 {
		said = l.T("quote.total_known", t.Known)
	}
	if !budget.IsZero() {
		said = l.T("quote.of_budget", said, budget)
	}
	if len(t.Known) == 0 && t.Unknown > 0 { // the count below says it
		if said = ""; !budget.IsZero() {
			said = l.T("quote.budget", budget)
		}
	}
	parts := []string{said}
	switch left, err := t.Left(budget); {
	case len(t.Known) > 1 || err != nil && !budget.IsZero():
		parts = append(parts, l.T("quote.no_rate"))
	case left.Sign() < 0:
		over, _ := left.Mul("-1")
		parts = append(parts, l.T("quote.over_budget", over))
	}
	if t.Unknown > 0 {
		parts = append(parts, l.T("quote.count_unknown", t.Unknown))
	}
	if t.Estimated > 0 {
		parts = append(parts, l.T("quote.count_estimated", t.Estimated))
	}
	if t.Expired > 0 {
		parts = append(parts, l.T("quote.count_expired", t.Expired))
	}
	if t.Untaxed > 0 {
		parts = append(parts, l.T("quote.count_untaxed", t.Untaxed))
	}
	return Clauses(l, parts...)
}
