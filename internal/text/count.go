package text

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/message"
)

// ParseCount reads a whole number that is not negative, in any form that [ParseNumber] does.
func ParseCount(s string) (int64, error) {
	n, err := ParseNumber(s, Unknown)
	if err != nil {
		return 0, err
	}
	count, ok := n.Int64()
	if !ok || count < 0 || n.percent {
		return 0, fmt.Errorf("%q is not a count", s)
	}
	return count, nil
}

// ParseRange reads a range of counts: 10-50w, 10万到50万, 100k+, 50万以下.
// An open end is 0. A lone count is a floor, as 百万粉 is.
func ParseRange(s string) (low, high int64, err error) {
	from, to := splitRange(trimNouns(narrow(s)))
	if to != "" {
		high, err = ParseCount(to)
	}
	if from != "" && err == nil {
		low, err = lowerEnd(from, to, high)
	}
	switch {
	case err != nil || from == "" && to == "":
		return 0, 0, fmt.Errorf("%q is not a range", Clip(s, 40))
	case to != "" && low > high:
		return 0, 0, fmt.Errorf("%q ends below its start", Clip(s, 40))
	}
	return low, high, nil
}

func splitRange(s string) (from, to string) {
	if rest, ok := cutSuffix(s, "及以下", "以下", "以内", "or less", "or fewer", "max"); ok {
		return "", rest
	}
	if rest, ok := cutPrefix(s, "<=", "<", "≤", "不超过", "不到", "低于", "小于", "少于", "最多", "至多",
		"under", "below", "up to", "at most", "less than", "max"); ok {
		return "", rest
	}
	if rest, ok := cutSuffix(s, "及以上", "以上", "起", "or more", "and up", "min"); ok {
		return rest, ""
	}
	if rest, ok := cutPrefix(s, ">=", ">", "≥", "不低于", "不少于", "超过", "高于", "大于", "至少", "最少",
		"over", "above", "at least", "more than", "min"); ok {
		return rest, ""
	}
	s, _ = cutPrefix(s, "between", "from", "从")
	s, _ = cutSuffix(s, "之间")
	for _, dash := range []string{"--", "-", "–", "—", "~", "〜", "到", "至", "..", " to ", " and "} {
		if from, to, ok := strings.Cut(s, dash); ok && from != "" {
			return strings.TrimSpace(from), strings.TrimSpace(to)
		}
	}
	return s, ""
}

// lowerEnd reads from with the unit of to if that keeps the ends in order:
// 10-50w starts at 10w, but 5000-2w at 5000.
func lowerEnd(from, to string, high int64) (int64, error) {
	if len(to) <= longestNumber {
		units := to[strings.LastIndexAny(to, "0123456789")+1:]
		for i := range units {
			if low, err := ParseCount(from + units[i:]); err == nil && low <= high {
				return low, nil
			}
		}
	}
	return ParseCount(from)
}

// Count says n as a card does: in full below ten thousand, and then to one
// decimal place, as 32.4万 or 324K.
func (l Lang) Count(n int64) string {
	type unit struct {
		size int64
		name string
	}
	if -10_000 < n && n < 10_000 {
		return message.NewPrinter(l.tag()).Sprint(n)
	}
	units := []unit{{1e3, "K"}, {1e6, "M"}, {1e9, "B"}}
	if l == ZH {
		units = []unit{{1e4, "万"}, {1e8, "亿"}}
	}
	tenths := func(u unit) int64 { return n/(u.size/10) + n%(u.size/10)/(u.size/20) }
	// Rounding comes first, so that 999,999 is 1M and not 1000K.
	for len(units) > 1 && max(tenths(units[0]), -tenths(units[0])) >= units[1].size/units[0].size*10 {
		units = units[1:]
	}
	return strconv.FormatFloat(float64(tenths(units[0]))/10, 'f', -1, 64) + units[0].name
}

// Day says the month and day of t, in t's own time zone.
func (l Lang) Day(t time.Time) string {
	if l == ZH {
		return t.Format("1月2日")
	}
	return t.Format("Jan 2")
}

// A Date is a time that a phrase says as [Lang.Day] does.
type Date time.Time

// Say implements [Sayer].
func (d Date) Say(l Lang) string { return l.Day(time.Time(d)) }
