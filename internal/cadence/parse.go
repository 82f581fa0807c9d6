package cadence

import (
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"daren/internal/fault"
	"daren/internal/text"
)

// LongestDays is how far ahead a cadence can reach.
const LongestDays = 366

const longestQuote = 40

// A Wish is a cadence as a tool is given it.
type Wish struct {
	At     string // 09:00, or 2027-03-05 09:00 to name the first day
	Repeat string // empty, daily, weekdays, weekly, monthly, or days such as mon,thu
	Until  string // the last day of one that repeats
	Days   int    // how long it lasts with no Until
}

// Parse returns the cadence that a wish means, in the zone of now.
func (w Wish) Parse(now time.Time) (Cadence, error) {
	c := Cadence{Zone: now.Location().String()}
	var err error
	if c.First, err = first(w.At, now); err != nil {
		return c, err
	}
	if err = c.repeat(w.Repeat); err != nil {
		return c, err
	}
	c.Last = c.First
	if c.Repeats() {
		if c.Last, err = w.last(c.First, now); err != nil {
			return c, err
		}
	}
	switch horizon := reading(now).AddDate(0, 0, LongestDays+1); {
	case c.First.After(horizon), c.Last.After(horizon), c.First.Before(reading(now).AddDate(0, 0, -LongestDays)):
		return c, fault.New(fault.Limit, "cadence.too_far")
	case c.After(now).IsZero():
		return c, fault.New(fault.Invalid, "cadence.past", now.Format("2006-01-02 15:04"))
	}
	return c, nil
}

// first reads a date and time, or a time alone, which is the next that the clock shows.
func first(at string, now time.Time) (time.Time, error) {
	typed := strings.Replace(strings.TrimSpace(norm.NFKC.String(at)), "T", " ", 1)
	for _, layout := range []string{"2006-1-2 15:04", "2006-1-2 15:04:05"} {
		if t, err := time.Parse(layout, typed); err == nil {
			return reading(t), nil
		}
		if t, err := time.Parse(layout, now.Format("2006-1-2 ")+typed); err == nil && reading(t).After(reading(now)) {
			return reading(t), nil
		} else if err == nil {
			return reading(t).AddDate(0, 0, 1), nil
		}
	}
	return time.Time{}, fault.New(fault.Invalid, "cadence.bad_time", text.Clip(at, longestQuote))
}

func (w Wish) last(first, now time.Time) (time.Time, error) {
	if w.Until == "" {
		// A start that lies ahead does not carry the end past the horizon.
		ahead := int(first.Sub(reading(now)).Hours() / 24)
		return first.AddDate(0, 0, min(w.Days-1, LongestDays-ahead-1)), nil
	}
	last, err := time.Parse("2006-1-2 15:04", strings.TrimSpace(w.Until)+first.Format(" 15:04"))
	if err != nil {
		return last, fault.New(fault.Invalid, "cadence.bad_until", text.Clip(w.Until, longestQuote))
	}
	return last, nil
}

func (c *Cadence) repeat(how string) error {
	switch how = strings.ToLower(strings.TrimSpace(how)); how {
	case "", "once":
	case "daily":
		c.Days = week()
	case "weekdays":
		c.Days = week()[:workingDays]
	case "weekly":
		c.Days = []time.Weekday{c.First.Weekday()}
	case "monthly":
		c.Monthly = true
	default:
		names := strings.FieldsFunc(how, func(r rune) bool { return r == ',' || r == ' ' })
		c.Days = slices.DeleteFunc(week(), func(day time.Weekday) bool {
			return !slices.ContainsFunc(names, func(name string) bool {
				return len(name) >= len("mon") && strings.HasPrefix(strings.ToLower(day.String()), name)
			})
		})
		if len(c.Days) != len(names) || len(names) == 0 {
			return fault.New(fault.Invalid, "cadence.bad_repeat", text.Clip(how, longestQuote))
		}
	}
	return nil
}
