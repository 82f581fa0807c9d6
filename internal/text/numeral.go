package text

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cockroachdb/apd/v3"
)

// A DecimalMark is the sign that starts a number's fraction.
type DecimalMark byte

// The decimal marks.
const (
	Unknown DecimalMark = 0
	Point   DecimalMark = '.'
	Comma   DecimalMark = ','
)

// MarkOf returns the decimal mark that s proves its writer uses. 3,5 and
// 1.234.567 prove [Comma]; 1,234 and anything that is no number prove nothing.
func MarkOf(s string) DecimalMark {
	if _, ok := parseNumber(s, Unknown); !ok {
		return Unknown
	}
	s = strings.TrimLeftFunc(narrow(s), func(r rune) bool { return !isNumeralRune(r) })
	return provenMark(strings.TrimSpace(s[:numeralLen(s)]))
}

func provenMark(numeral string) DecimalMark {
	if strings.Contains(numeral, "e") && strings.Contains(numeral, ",") {
		return Comma // a mantissa has no groups
	}
	last := strings.LastIndexAny(numeral, ".,")
	if last < 0 {
		return Unknown
	}
	mark, head, tail := DecimalMark(numeral[last]), numeral[:last], numeral[last+1:]
	switch {
	case strings.Contains(head, string(mark)):
		return mark.other()
	case len(tail) == 3 && isDigits(tail) && len(head) <= 3 && isDigits(head) && head[0] != '0':
		return Unknown
	}
	return mark
}

func (m DecimalMark) other() DecimalMark {
	if m == Comma {
		return Point
	}
	return Comma
}

// parseNumeral reads digits with their separators and exponent, and no unit.
func parseNumeral(s string, mark DecimalMark) (d apd.Decimal, ok bool) {
	if !isDigits(s) {
		mark = cmp.Or(provenMark(s), mark, Point)
		mantissa, exponent, scientific := strings.Cut(s, "e")
		whole, fraction, _ := strings.Cut(mantissa, string(mark))
		if whole, ok = ungroup(whole); !ok || !isDigits(whole+fraction) {
			return d, false
		}
		if s = whole + "." + fraction; scientific {
			s += "e" + exponent
		}
	}
	_, _, err := d.SetString(s)
	return d, err == nil && d.Exponent >= -longestNumber && d.Exponent <= longestNumber
}

// ungroup drops the separators from digits grouped in threes, or the Indian way.
func ungroup(s string) (string, bool) {
	at := strings.IndexAny(s, ".,' ")
	if at < 0 {
		return s, true
	}
	groups := strings.Split(s, s[at:at+1])
	inner, last := groups[1:len(groups)-1], groups[len(groups)-1]
	every := func(size int) bool {
		return !slices.ContainsFunc(inner, func(g string) bool { return len(g) != size })
	}
	return strings.Join(groups, ""), at >= 1 && at <= 3 && s[0] != '0' && len(last) == 3 && (every(3) || every(2))
}

// A term is a numeral and the unit after it; either may be missing. 1万5 has two.
type term struct {
	numeral string
	unit    string
	power   int32
}

// powerOf returns the power of ten that a unit stands for, or 0.
func powerOf(unit string) int32 {
	switch unit {
	case "十":
		return 1
	case "百":
		return 2
	case "千", "k", "к", "thousand", "тыс", "тысяч", "tsd":
		return 3
	case "万", "萬", "w":
		return 4
	case "lakh":
		return 5
	case "m", "м", "mn", "kk", "million", "mio", "млн":
		return 6
	case "kw", "crore":
		return 7
	case "亿", "億":
		return 8
	case "b", "bn", "billion", "mrd", "млрд":
		return 9
	}
	return 0
}

const hanUnits = "十百千万萬亿億"

func splitTerms(s string) (terms []term, ok bool) {
	if s, ok = arabic(s); !ok {
		return nil, false
	}
	for s != "" {
		n := numeralLen(s)
		t := term{numeral: strings.TrimSpace(s[:n]), unit: leadingUnit(s[n:])}
		s = s[n+len(t.unit):]
		t.power = powerOf(strings.TrimRight(t.unit, ". "))
		// 百万 is a number with no numeral, but a lone k is not.
		if t.unit != "" && t.power == 0 || t.numeral == "" && !strings.ContainsAny(t.unit, hanUnits) {
			return nil, false
		}
		terms = append(terms, t)
	}
	return terms, len(terms) > 0
}

func leadingUnit(s string) string {
	for _, unit := range hanUnits {
		if strings.HasPrefix(s, string(unit)) {
			return string(unit)
		}
	}
	if end := strings.IndexAny(s, "0123456789"); end >= 0 {
		return s[:end]
	}
	return s
}

func isNumeralRune(r rune) bool { return '0' <= r && r <= '9' || r == '.' || r == ',' }

// numeralLen returns the length of the numeral that s starts with.
func numeralLen(s string) int {
	rest := strings.TrimLeft(s, "0123456789.,' ")
	if exponent, ok := cutPrefix(rest, "e+", "e-", "e"); ok && exponent != "" && isDigit(exponent[0]) {
		rest = strings.TrimLeft(exponent, "0123456789")
	}
	return len(s) - len(rest)
}

// arabic rewrites Han digits, and keeps Han units: 一万零五 becomes 1万05.
// It refuses 三五万, which is a guess at a range and not 35万.
func arabic(s string) (string, bool) {
	if isASCII(s) {
		return s, true
	}
	digits := []rune("零一二三四五六七八九")
	var out strings.Builder
	afterDigit, inFraction := false, false
	for _, r := range s {
		switch r {
		case '两', '兩':
			r = '二'
		case '〇':
			r = '零'
		case '点', '點':
			r, inFraction = '.', true
		case '’':
			r = '\''
		}
		value := slices.Index(digits, r)
		if value >= 0 {
			if afterDigit && !inFraction {
				return "", false
			}
			r = '0' + rune(value)
		}
		afterDigit = value > 0
		out.WriteRune(r)
	}
	return out.String(), !strings.HasSuffix(s, "点") // 5点 is a time, or credits
}

// total adds terms up around their greatest unit: in 3千5百万2千, what stands
// before 万 is multiplied by it and what stands after is added.
func total(terms []term, mark DecimalMark) (sum apd.Decimal, ok bool) {
	at := 0
	for i, t := range terms {
		if t.power > terms[at].power {
			at = i
		}
	}
	greatest, after := terms[at], terms[at+1:]
	switch {
	case greatest.power == 0:
		return parseNumeral(greatest.numeral, mark)
	case greatest.numeral != "":
		sum, ok = total(append(terms[:at:at], term{numeral: greatest.numeral}), mark)
	case at > 0:
		sum, ok = total(terms[:at], mark)
	default:
		sum, ok = *apd.New(1, 0), true
	}
	sum.Exponent += greatest.power
	if !ok || len(after) == 0 {
		return sum, ok
	}
	rest, ok := total(after, mark)
	if after[0].power == 0 && len(after[0].numeral) == 1 {
		rest.Exponent += greatest.power - 1 // the 5 of 1万5 is 5千
	}
	if !ok || rest.Cmp(apd.New(1, greatest.power)) >= 0 {
		return sum, false
	}
	_, err := apd.BaseContext.Add(&sum, &sum, &rest)
	return sum, err == nil
}

func isDigits(s string) bool {
	for i := range len(s) {
		if !isDigit(s[i]) {
			return false
		}
	}
	return s != ""
}
