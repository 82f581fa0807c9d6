package roster

import (
	"cmp"
	"regexp"
	"strings"

	"daren/internal/money"
)

// A scale is what a header says of the numbers below it.
type scale struct {
	unit     int64 // 0 if none is named
	percent  bool
	currency string
}

// aside matches where a header may name a scale: in brackets, or at its end.
var aside = regexp.MustCompile(`[(\[【]([^)\]】]*)[)\]】]|(?:/|单位:?|\bin )\s*([^/()]+)$|[ _-]([^ _(\[【-]+)$|(万|萬|%|元)$`)

var units = []struct {
	size  int64
	words string
}{
	{1e3, "千 k thousand thousands 000 000s '000 '000s 1000s x1000 тыс tsd"},
	{1e4, "万 萬 w 10k"},
	{1e5, "十万 lakh lakhs"},
	{1e6, "百万 m mm mn mln mio million millions millones млн"},
	{1e7, "千万 kw crore crores"},
	{1e8, "亿 億"},
	{1e9, "bn billion billions"},
}

var unitLabel = regexp.MustCompile(`^(?:单位:?|in )\s*|[人个次.]$`)

// read takes in a remark such as 万, %, USD or 万元, and reports whether it was one.
func (s *scale) read(remark string) bool {
	remark = unitLabel.ReplaceAllString(strings.TrimSpace(remark), "")
	if remark == "%" {
		s.percent = true
		return true
	}
	if code, ok := money.Currency(remark); ok {
		s.currency = code
		return true
	}
	for _, unit := range units {
		for word := range strings.FieldsSeq(unit.words) {
			rest, ok := strings.CutPrefix(remark, word)
			if code, priced := money.Currency(rest); ok && (rest == "" || priced) {
				s.unit, s.currency = unit.size, cmp.Or(code, s.currency)
				return true
			}
		}
	}
	return false
}

var titleUnit = regexp.MustCompile(`(?i)(?:单位|units?)\s*[:：]\s*([^\s)）,，;；]+)`)

// unitInTitle returns the unit that a line above the header gives, as in 单位：万.
func (s *section) unitInTitle() int64 {
	var found scale
	for _, row := range s.titles {
		if m := titleUnit.FindStringSubmatch(strings.Join(row.Cells, " ")); m != nil && found.read(strings.ToLower(m[1])) && found.currency == "" {
			return found.unit
		}
	}
	return 0
}
