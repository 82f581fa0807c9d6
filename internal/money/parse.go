package money

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bojanz/currency"
	"golang.org/x/text/unicode/norm"

	"daren/internal/fault"
	"daren/internal/text"
)

// ErrNoCurrency means that neither an amount nor its setting names a currency.
var ErrNoCurrency = fault.New(fault.Invalid, "money.no_currency")

const (
	longestQuote    = 40 // runes of bad input that an error repeats
	longestCurrency = 24 // bytes in a currency's name
)

// Parse reads an amount as people write it: 4200刀, 2w, ¥20,000, USD 5k, 3万人民币.
// The default currency, which may be empty, is used when s names none, and
// settles which dollar $ is and whether ¥ is the yen.
func Parse(s, defaultCurrency string) (Amount, error) {
	before, number, after := split(s)
	fallback, _ := Currency(defaultCurrency)
	// In "$500 CAD" the word after the number says which dollar is meant.
	code := resolve(after, resolve(before, fallback))
	if before != "" && resolve(before, code) != code {
		return Amount{}, fault.New(fault.Invalid, "money.mixed", resolve(before, code), code)
	}
	n, err := text.ParseNumber(number, text.Unknown)
	if err != nil {
		return Amount{}, fault.New(fault.Invalid, "money.unreadable", text.Clip(s, longestQuote))
	}
	if !n.HasUnit() && strings.Contains(number, ".") && groupsWithPoints(code) {
		n, _ = text.ParseNumber(number, text.Comma) // 5.000 € is not five euros
	}
	return New(n, cmp.Or(code, defaultCurrency))
}

// New returns n in the currency that name stands for. It refuses a negative number.
func New(n text.Number, name string) (Amount, error) {
	code, known := Currency(name)
	switch {
	case n.Sign() < 0:
		return Amount{}, fault.New(fault.Invalid, "money.negative")
	case n.IsPercent():
		return Amount{}, fault.New(fault.Invalid, "money.unreadable", n.String()+"%")
	case name == "":
		return Amount{}, ErrNoCurrency
	}
	value, err := currency.NewAmount(n.String(), code)
	if !known || err != nil {
		return Amount{}, fault.New(fault.Invalid, "money.bad_currency", text.Clip(name, longestQuote))
	}
	return Amount{value}, nil
}

// HasCurrency reports whether the amount in s names its own currency.
func HasCurrency(s string) bool {
	before, _, after := split(s)
	return before != "" || after != ""
}

// split cuts the longest currency name from each end of s.
func split(s string) (before, number, after string) {
	number = text.Clean(norm.NFKC.String(s))
	if rest, negative := strings.CutPrefix(number, "-"); negative {
		before, number, after = split(strings.TrimLeft(rest, "- "))
		return before, "-" + number, after
	}
	for n := min(len(number), longestCurrency); n > 0 && before == ""; n-- {
		if _, ok := Currency(number[:n]); ok {
			before, number = number[:n], number[n:]
		}
	}
	for i := max(0, len(number)-longestCurrency); i < len(number) && after == ""; i++ {
		if _, ok := Currency(number[i:]); ok {
			number, after = number[:i], number[i:]
		}
	}
	return before, number, after
}

// resolve returns the code for a currency's name. The likely code stands when
// the name is missing, or is a sign that it shares with other currencies.
func resolve(name, likely string) string {
	var sharers []string
	switch strings.ToLower(strings.TrimSpace(name)) {
	case "":
		return likely
	case "$", "dollar", "dollars":
		sharers = []string{"AUD", "CAD", "HKD", "MXN", "NZD", "SGD", "TWD"}
	case "¥":
		sharers = []string{"JPY"}
	}
	if slices.Contains(sharers, likely) {
		return likely
	}
	code, _ := Currency(name)
	return code
}

func groupsWithPoints(code string) bool {
	return slices.Contains([]string{"ARS", "BRL", "CLP", "COP", "DKK", "EUR", "IDR", "TRY", "VND"}, code)
}
