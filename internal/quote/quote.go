// Package quote reads creators' quotes as people type them, and works out what
// they cost the agency and the client. It does no I/O.
//
// What cannot be worked out is unknown, never zero, and a client price never
// falls back to the agency's cost.
package quote

import (
	"cmp"
	"strings"

	"daren/internal/money"
	"daren/internal/text"
)

// A Quote is what one format of one creator costs. An empty field was not said.
type Quote struct {
	Format   string       `json:"format,omitempty"` // in the user's words: 图文, integration
	Amount   money.Amount `json:"amount,omitzero"`  // as the creator asks
	Rebate   Percent      `json:"rebate,omitempty"`
	Fee      Percent      `json:"fee,omitempty"` // the platform's
	Tax      Tax          `json:"tax,omitempty"`
	TaxRate  Percent      `json:"tax_rate,omitempty"` // to add, where Tax is [Excluded]
	Until    Day          `json:"until,omitempty"`    // the last day on which it holds
	Estimate bool         `json:"estimate,omitempty"`
	// ClientPrice is one that a person set, in place of the customer's markup.
	ClientPrice    money.Amount `json:"client_price,omitzero"`
	ClientEstimate bool         `json:"client_estimate,omitempty"`
}

// NetCost returns quote × (1 − rebate) + platform fee + tax. The fee and the
// tax are shares of the whole quote.
func (q Quote) NetCost() money.Amount {
	cost, _ := q.Amount.Sub(q.Rebate.of(q.Amount)) // an unknown quote gives an unknown cost
	cost, _ = cost.Add(q.Fee.of(q.Amount))
	cost, _ = cost.Add(q.TaxRate.of(q.Amount))
	return cost.Round()
}

// Untaxed reports whether tax comes on top at a rate that nobody has said, so that NetCost lacks it.
func (q Quote) Untaxed() bool { return q.Tax == Excluded && q.TaxRate == "" }

// SameTerms reports whether two quotes differ in nothing but their validity.
func (q Quote) SameTerms(other Quote) bool {
	sums := q.Amount.Equal(other.Amount) && q.ClientPrice.Equal(other.ClientPrice)
	other.Amount, other.ClientPrice, other.Until = q.Amount, q.ClientPrice, q.Until
	return sums && q == other
}

// Say implements [text.Sayer]: 图文 20,000 元，返 20%，含税.
func (q Quote) Say(l text.Lang) string {
	parts := []string{q.Format}
	switch {
	case q.Amount.IsZero():
	case q.Estimate:
		parts[0] += " " + l.T("quote.estimated", q.Amount)
	default:
		parts[0] += " " + q.Amount.Say(l)
	}
	if q.Rebate != "" {
		parts = append(parts, l.T("quote.rebate", q.Rebate))
	}
	if q.Fee != "" {
		parts = append(parts, l.T("quote.fee", q.Fee))
	}
	if q.TaxRate != "" {
		parts = append(parts, l.T("quote.plus_tax", q.TaxRate))
	} else {
		parts = append(parts, q.Tax.Say(l))
	}
	if q.Until != "" {
		parts = append(parts, l.T("quote.until", q.Until))
	}
	return Clauses(l, parts...)
}

// Clauses joins the parts that are not empty with commas.
func Clauses(l text.Lang, parts ...string) string {
	var said string
	for _, part := range parts {
		if part = strings.TrimSpace(part); said != "" && part != "" {
			part = l.T("quote.clauses", said, part)
		}
		said = cmp.Or(part, said)
	}
	return said
}

// A Percent is a decimal such as "12.5". The zero value was not stated.
type Percent string

// Say implements [text.Sayer].
func (p Percent) Say(text.Lang) string {
	if p == "" {
		return ""
	}
	return string(p) + "%"
}

func (p Percent) of(a money.Amount) money.Amount {
	share, _ := a.Mul(cmp.Or(string(p), "0")) // fails only for an unknown amount, and gives one
	share, _ = share.Div("100")
	return share
}

// A Tax says whether a price includes tax. The zero value was not said.
type Tax string

// The tax bases.
const (
	Included Tax = "included"
	Excluded Tax = "excluded"
)

// Say implements [text.Sayer].
func (t Tax) Say(l text.Lang) string {
	switch t {
	case Included:
		return l.T("quote.tax_included")
	case Excluded:
		return l.T("quote.tax_excluded")
	default:
		return ""
	}
}

// Qualify says a sum, and that it is before tax if it is.
func (t Tax) Qualify(l text.Lang, sum string) string {
	if t != Excluded || sum == "" {
		return sum
	}
	return Clauses(l, sum, t.Say(l))
}
