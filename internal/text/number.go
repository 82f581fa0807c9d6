package text

import (
	"fmt"
	"strings"

	"github.com/cockroachdb/apd/v3"
)

// A Number is an exact decimal, with a note of how it was written.
type Number struct {
	value   apd.Decimal // never changed in place, so copies may share its digits
	unit    bool
	percent bool
}

// longestNumber bounds, in bytes, the work that one cell can cause.
const longestNumber = 96

// ParseNumber reads a number as people and spreadsheets write it: 12.5w, 1万5,
// 十万, 1.2M, 10w+, 1.234,5, 1.2E+06, 3,5 %, 5个点, 1,2 млн. The mark decides
// only what s leaves open; with [Unknown], 1,234 is 1234 and 1.234 is 1.234.
func ParseNumber(s string, mark DecimalMark) (Number, error) {
	if n, ok := parseNumber(s, mark); ok {
		return n, nil
	}
	return Number{}, fmt.Errorf("%q is not a number", Clip(s, 40))
}

func parseNumber(s string, mark DecimalMark) (n Number, ok bool) {
	if len(s) > longestNumber {
		return n, false
	}
	s = narrow(s)
	if s == "" || !isDigit(s[0]) {
		s, _ = cutPrefix(s, "大约", "约", "約", "about", "~", "≈", "+")
	}
	if s == "" || !isDigit(s[len(s)-1]) {
		s = trimNouns(s)
		s, _ = cutSuffix(s, "+", "多", "余")
		s, n.percent = cutSuffix(s, "%", "个点", "個點", "个百分点", "percent")
	}
	if !n.percent {
		s, n.percent = cutPrefix(s, "百分之")
	}
	s, negative := cutPrefix(s, "-", "−")
	terms, ok := splitTerms(s)
	if !ok {
		return n, false
	}
	if n.value, ok = total(terms, mark); !ok {
		return n, false
	}
	n.value.Negative = negative && !n.value.IsZero()
	n.unit = terms[0].power > 0
	return n, true
}

// trimNouns drops a closing word that says what was counted.
func trimNouns(s string) string {
	s, _ = cutSuffix(s, "粉丝", "粉絲", "粉", "播放", "人", "次", "位", "个",
		"followers", "subscribers", "subs", "fans", "views", "подписчиков", "просмотров")
	return s
}

// cutPrefix cuts the first of the prefixes that s has, and the space after it.
func cutPrefix(s string, prefixes ...string) (string, bool) {
	n := prefixLen(s, prefixes...)
	return strings.TrimLeft(s[n:], " "), n > 0
}

// prefixLen returns the length of the first of the prefixes that s has, or 0.
func prefixLen(s string, prefixes ...string) int {
	for _, prefix := range prefixes {
		if strings.HasPrefix(s, prefix) {
			return len(prefix)
		}
	}
	return 0
}

// cutSuffix cuts the first of the suffixes that s has, and the space before it.
func cutSuffix(s string, suffixes ...string) (string, bool) {
	for _, suffix := range suffixes {
		if rest, ok := strings.CutSuffix(s, suffix); ok {
			return strings.TrimSpace(rest), true
		}
	}
	return s, false
}

// HasUnit reports whether n was written with a multiplier such as 万 or k.
func (n Number) HasUnit() bool { return n.unit }

// IsPercent reports whether n was written as a percentage. The value of 3.5% is 3.5.
func (n Number) IsPercent() bool { return n.percent }

// Sign returns -1, 0 or 1.
func (n Number) Sign() int { return n.value.Sign() }

// Scale multiplies n by the unit that its column's header names, such as 10000
// for 万. A number that had a unit of its own is returned as it is.
func (n Number) Scale(unit int64) Number {
	if n.unit {
		return n
	}
	scaled := Number{percent: n.percent}
	scaled.value.Coeff.Mul(&n.value.Coeff, apd.NewBigInt(unit))
	scaled.value.Exponent, scaled.value.Negative = n.value.Exponent, n.value.Negative
	return scaled
}

// Round returns the nearest whole number, with halves away from zero.
func (n Number) Round() Number {
	rounded := Number{unit: n.unit, percent: n.percent}
	if _, err := apd.BaseContext.RoundToIntegralValue(&rounded.value, &n.value); err != nil {
		return n // only for exponents that ParseNumber refuses
	}
	return rounded
}

// Int64 returns n, unless it has a fraction or is too large.
func (n Number) Int64() (int64, bool) {
	i, err := n.value.Int64()
	return i, err == nil
}

// Float64 returns the float nearest to n.
func (n Number) Float64() float64 {
	f, _ := n.value.Float64() // ParseNumber keeps n far inside a float's range
	return f
}

// String returns n in plain digits, with a point only if it has a fraction.
func (n Number) String() string {
	var reduced apd.Decimal
	reduced.Reduce(&n.value)
	return reduced.Text('f')
}
