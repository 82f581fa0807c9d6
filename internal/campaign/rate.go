package campaign

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"daren/internal/fault"
	"daren/internal/money"
	"daren/internal/text"
)

// longestQuote is how many runes of bad input an error repeats.
const longestQuote = 60

// A Rate says that two sums in different currencies are worth the same. It is
// kept as it was stated, so nothing is rounded and no other field can change its meaning.
type Rate struct {
	From money.Amount `json:"from"`
	To   money.Amount `json:"to"`
}

// String returns the rate with all its digits: "1 USD = 7.2 CNY".
func (r Rate) String() string { return r.From.String() + " = " + r.To.String() }

var (
	rateSign = regexp.MustCompile(`=|≈|等于|兑换|兑|换`)
	rateSide = regexp.MustCompile(`^(\D*)(\d[\d.,]*)(\D*)$`)
)

// ParseRate reads "1 USD = 7.2 CNY", "100日元兑4.8元" or "$1 = €0.925".
func ParseRate(s string) (Rate, error) {
	if sides := rateSign.Split(norm.NFKC.String(s), 3); len(sides) == 2 {
		r := Rate{parseRateSide(sides[0]), parseRateSide(sides[1])}
		if r.From.Sign() > 0 && r.To.Sign() > 0 && r.From.Currency() != r.To.Currency() {
			return r, nil
		}
	}
	return Rate{}, fault.New(fault.Invalid, "project.bad_rate", text.Clip(s, longestQuote))
}

// parseRateSide returns an unknown amount for what it cannot read. It is not
// [money.Parse], to which 1.175 EUR is a price of over a thousand euros.
func parseRateSide(s string) money.Amount {
	parts := rateSide.FindStringSubmatch(s)
	if parts == nil {
		return money.Amount{}
	}
	n, err := text.ParseNumber(parts[2], text.Point)
	if err != nil {
		return money.Amount{}
	}
	amount, _ := money.New(n, strings.TrimSpace(parts[1]+parts[3]))
	return amount
}

// between returns the rate turned so that it converts from one currency to another, if it can.
func (r Rate) between(from, to string) (Rate, bool) {
	if r.From.Currency() != from {
		r.From, r.To = r.To, r.From
	}
	return r, r.From.Currency() == from && r.To.Currency() == to
}

// StateRate adds a rate, in place of any between the same two currencies.
func (p *Project) StateRate(rate Rate) {
	others := slices.DeleteFunc(slices.Clone(p.Rates), func(r Rate) bool {
		_, same := r.between(rate.From.Currency(), rate.To.Currency())
		return same
	})
	others = append(others, rate)
	slices.SortFunc(others, func(a, b Rate) int { return strings.Compare(a.String(), b.String()) })
	p.Rates = others
}

// Convert returns an amount in a currency, unrounded, at the rate stated between
// the two, in either direction. It never goes through a third currency.
// An unknown amount stays unknown.
func (p Project) Convert(a money.Amount, currency string) (money.Amount, error) {
	if a.IsZero() || a.Currency() == currency {
		return a, nil
	}
	for _, stated := range p.Rates {
		if r, ok := stated.between(a.Currency(), currency); ok {
			scaled, err := r.To.Mul(a.Number())
			if err != nil {
				return money.Amount{}, err
			}
			return scaled.Div(r.From.Number())
		}
	}
	return money.Amount{}, fault.New(fault.Invalid, "project.no_rate", a.Currency(), currency)
}
