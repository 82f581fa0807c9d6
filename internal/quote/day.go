package quote

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"daren/internal/fault"
	"daren/internal/text"
)

// A Day is a date as YYYY-MM-DD, on the calendar of whoever reads it.
type Day string

// DayOf returns the day of t, in its own zone.
func DayOf(t time.Time) Day { return Day(t.Format(time.DateOnly)) }

// Over reports whether the day has ended. The zero value never does.
func (d Day) Over(now time.Time) bool { return d != "" && d < DayOf(now) }

// Say implements [text.Sayer]: 2027年3月15日.
func (d Day) Say(l text.Lang) string { return d.SayFrom(l, time.Time{}) }

// SayFrom says the day, and its year unless that is the year of now.
func (d Day) SayFrom(l text.Lang, now time.Time) string {
	switch t, err := time.Parse(time.DateOnly, string(d)); {
	case err != nil:
		return string(d)
	case t.Year() == now.Year():
		return l.Day(t)
	default:
		return l.T("quote.day_of_year", l.Day(t), strconv.Itoa(t.Year()))
	}
}

var (
	dayFiller   = regexp.MustCompile(`有效期?|截止|[之以][前内]|[至到前内,\s]|\b(?:valid|until|till|through|by|for|the|of)\b`)
	ordinal     = regexp.MustCompile(`(\d)(?:st|nd|rd|th)\b`)
	dayThenYear = regexp.MustCompile(`(\d),? (\d{4})$`) // which must not run together
	monthEnd    = regexp.MustCompile(`^(?:本|这个)?月[底末]$|^end(?:this)?month$`)
	daySpan     = regexp.MustCompile(`^(.+?)个?(天|days?|周|星期|weeks?|月|months?)$`)
)

// ParseDay reads 2027-03-15, 3月15日, 3/15, Mar 15, 月底, 7天 or 2 weeks.
func ParseDay(typed string, now time.Time) (Day, error) {
	s := ordinal.ReplaceAllString(tidy(typed), "$1")
	s = dayFiller.ReplaceAllString(dayThenYear.ReplaceAllString(s, "$1-$2"), "")
	if monthEnd.MatchString(s) {
		return DayOf(time.Date(now.Year(), now.Month()+1, 0, 0, 0, 0, 0, time.UTC)), nil
	}
	if day, ok := afterSpan(s, now); ok {
		return DayOf(day), nil
	}
	s = strings.NewReplacer("年", "-", "月", "-", "/", "-", ".", "-", "日", "", "号", "").Replace(s)
	if day, ok := onCalendar(s, now); ok {
		return DayOf(day), nil
	}
	return "", fault.New(fault.Invalid, "quote.bad_day", text.Clip(typed, longestQuote))
}

// onCalendar reads a date. With no year it is the coming one, unless it has only just gone by.
func onCalendar(s string, now time.Time) (time.Time, bool) {
	for _, layout := range []string{"2006-1-2", "Jan2-2006", "January2-2006", "2Jan2006", "2January2006"} {
		if day, err := time.Parse(layout, s); err == nil {
			return day, true
		}
	}
	for year := now.Year() - 1; year <= now.Year()+1; year++ {
		for _, layout := range []string{"1-2", "Jan2", "January2", "2Jan", "2January"} {
			if day, err := time.Parse("2006 "+layout, strconv.Itoa(year)+" "+s); err == nil && day.After(now.AddDate(0, -2, 0)) {
				return day, true
			}
		}
	}
	return now, false
}

func afterSpan(s string, now time.Time) (time.Time, bool) {
	const longest = 366
	m := daySpan.FindStringSubmatch(s)
	if m == nil || m[2] == "月" && !strings.HasSuffix(s, "个月") { // 3月 is March
		return now, false
	}
	n, err := text.ParseCount(m[1])
	if err != nil || n > longest {
		return now, false
	}
	switch strings.TrimSuffix(m[2], "s") {
	case "天", "day":
		return now.AddDate(0, 0, int(n)), true
	case "月", "month":
		day := now.AddDate(0, int(n), 0)
		if day.Day() != now.Day() { // a month from 31 January is the last of February
			day = day.AddDate(0, 0, -day.Day())
		}
		return day, true
	default:
		return now.AddDate(0, 0, 7*int(n)), true
	}
}
