// Package money holds exact amounts with their currency. An unknown amount is
// never zero, and two currencies are never added or compared.
// Every error is a fault that may be shown to the person who caused it.
package money

import (
	"encoding/json"
	"strings"

	"github.com/bojanz/currency"

	"daren/internal/fault"
	"daren/internal/text"
)

// An Amount is a decimal in one currency. The zero value is an unknown amount.
type Amount struct {
	value currency.Amount
}

// IsZero reports whether a is unknown. It is false for a price of nothing.
func (a Amount) IsZero() bool { return a.Currency() == "" }

// Currency returns the ISO 4217 code, or "" if a is unknown.
func (a Amount) Currency() string { return a.value.CurrencyCode() }

// Number returns the decimal in plain digits, or "" if a is unknown.
func (a Amount) Number() string {
	if a.IsZero() {
		return ""
	}
	n, err := text.ParseNumber(a.value.Number(), text.Point)
	if err != nil {
		return a.value.Number()
	}
	return n.String()
}

// Sign returns -1, 0 or 1. Only [Amount.Sub] and [Amount.Mul] make a negative amount.
func (a Amount) Sign() int {
	switch {
	case a.value.IsNegative():
		return -1
	case a.value.IsPositive():
		return 1
	}
	return 0
}

// Equal reports whether a and b are the same sum in the same currency, or both unknown.
func (a Amount) Equal(b Amount) bool { return a.value.Equal(b.value) }

// Add returns a + b. Both must be known, and in one currency.
func (a Amount) Add(b Amount) (Amount, error) { return a.combine(b, a.value.Add) }

// Sub returns a - b. Both must be known, and in one currency.
func (a Amount) Sub(b Amount) (Amount, error) { return a.combine(b, a.value.Sub) }

// Cmp returns -1, 0 or 1 as a is less than, equal to or more than b.
// Both must be known, and in one currency.
func (a Amount) Cmp(b Amount) (int, error) {
	difference, err := a.Sub(b)
	return difference.Sign(), err
}

// Mul multiplies a by a decimal such as "0.8".
func (a Amount) Mul(factor string) (Amount, error) { return a.scale(factor, a.value.Mul) }

// Div divides a by a decimal. The result is not rounded to the currency's smallest coin.
func (a Amount) Div(divisor string) (Amount, error) { return a.scale(divisor, a.value.Div) }

// Round returns a to the nearest of the currency's smallest coin.
func (a Amount) Round() Amount {
	if a.IsZero() {
		return a
	}
	return Amount{a.value.Round()}
}

func (a Amount) combine(b Amount, op func(currency.Amount) (currency.Amount, error)) (Amount, error) {
	if a.IsZero() || b.IsZero() {
		return Amount{}, errUnknown
	}
	result, err := op(b.value)
	if err != nil {
		return Amount{}, fault.New(fault.Invalid, "money.mixed", a.Currency(), b.Currency())
	}
	return Amount{result}, nil
}

func (a Amount) scale(by string, op func(string) (currency.Amount, error)) (Amount, error) {
	if a.IsZero() {
		return Amount{}, errUnknown
	}
	_, unreadable := text.ParseNumber(by, text.Point) // the library would take NaN
	result, err := op(by)
	if unreadable != nil || err != nil {
		return Amount{}, fault.New(fault.Invalid, "money.bad_factor", text.Clip(by, longestQuote))
	}
	return Amount{result}, nil
}

var errUnknown = fault.New(fault.Invalid, "money.unknown_operand")

// String returns a as a model or a log reads it: "5000 USD", or "" if unknown.
func (a Amount) String() string { return strings.TrimSpace(a.Number() + " " + a.Currency()) }

// Say returns a as a card shows it: 5,000 美元 or $5,000.
func (a Amount) Say(l text.Lang) string {
	if a.IsZero() {
		return l.T("money.unknown")
	}
	f := currency.NewFormatter(currency.NewLocale("en"))
	f.SymbolMap = map[string]string{"CNY": "CN¥", "JPY": "JP¥"}
	f.MaxDigits, _ = currency.GetDigits(a.Currency())
	if strings.HasPrefix(a.Number(), "0.") {
		f.MaxDigits += 2 // a cost per view is a fraction of a cent
	} else if !strings.Contains(a.Round().Number(), ".") {
		f.MinDigits = 0
	}
	if l != text.ZH {
		return strings.ReplaceAll(f.Format(a.value), "\u00a0", " ")
	}
	f.CurrencyDisplay = currency.DisplayNone
	return f.Format(a.value) + " " + chineseName(a.Currency())
}

// MarshalJSON writes {"number":"5000","currency":"USD"}, or null if a is
// unknown. Equal amounts give the same bytes.
func (a Amount) MarshalJSON() ([]byte, error) {
	if a.IsZero() {
		return []byte("null"), nil
	}
	return json.Marshal(struct {
		Number   string `json:"number"`
		Currency string `json:"currency"`
	}{a.Number(), a.Currency()})
}

// UnmarshalJSON reads what [Amount.MarshalJSON] writes.
func (a *Amount) UnmarshalJSON(data []byte) error {
	*a = Amount{}
	if string(data) == "null" {
		return nil
	}
	return a.value.UnmarshalJSON(data)
}
