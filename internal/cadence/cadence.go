// Package cadence says when something happens: once, on some days of the week, or monthly.
//
// Its times are those of a wall clock in one zone, so 09:00 stays 09:00 across
// daylight saving. A time that the clocks skip happens just after the gap, and
// one that they repeat happens once.
package cadence

import (
	"slices"
	"strings"
	"time"

	"daren/internal/text"
)

// A Cadence is a time of day on some of the days from First to Last.
type Cadence struct {
	Zone string `json:"zone"`
	// First and Last are wall-clock readings. They are kept in UTC, whose days all have the same length.
	First   time.Time      `json:"first"`
	Last    time.Time      `json:"last"`
	Days    []time.Weekday `json:"days,omitempty"`    // Monday first
	Monthly bool           `json:"monthly,omitempty"` // on First's day, or a shorter month's last
}

// Repeats reports whether it is more than one moment.
func (c Cadence) Repeats() bool { return c.Monthly || len(c.Days) > 0 }

// After returns the first occurrence later than t, or the zero time if there is none.
func (c Cadence) After(t time.Time) time.Time {
	if later := c.occurrences(t); len(later) > 0 {
		return later[0]
	}
	return time.Time{}
}

// Left returns how many occurrences are later than t.
func (c Cadence) Left(t time.Time) int { return len(c.occurrences(t)) }

// Over reports whether the last day has ended.
func (c Cadence) Over(now time.Time) bool {
	return now.In(c.location()).Format(time.DateOnly) > c.Last.Format(time.DateOnly)
}

func (c Cadence) occurrences(after time.Time) (later []time.Time) {
	zone := c.location()
	for day := c.First; !day.After(c.Last); day = day.AddDate(0, 0, 1) {
		if at := instant(day, zone); c.falls(day) && at.After(after) {
			later = append(later, at)
		}
	}
	return later
}

func (c Cadence) falls(day time.Time) bool {
	if c.Monthly {
		return day.Day() == c.First.Day() || day.Day() < c.First.Day() && day.AddDate(0, 0, 1).Day() == 1
	}
	return !c.Repeats() || slices.Contains(c.Days, day.Weekday())
}

func (c Cadence) location() *time.Location {
	zone, err := time.LoadLocation(c.Zone)
	if err != nil {
		return time.UTC // it was loaded when the cadence was made
	}
	return zone
}

// reading returns what a wall clock shows at t.
func reading(t time.Time) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), 0, 0, time.UTC)
}

// instant is the inverse of reading. In a gap, [time.Date] may land on either side.
func instant(shown time.Time, zone *time.Location) time.Time {
	at := time.Date(shown.Year(), shown.Month(), shown.Day(), shown.Hour(), shown.Minute(), 0, 0, zone)
	return at.Add(max(0, shown.Sub(reading(at))))
}

// Say implements [text.Sayer]: 每个工作日 09:00.
func (c Cadence) Say(l text.Lang) string {
	clock := c.First.Format("15:04")
	switch {
	case c.Monthly:
		return l.T("cadence.monthly", c.First.Day(), clock)
	case !c.Repeats():
		return Moment(l, c.First)
	case slices.Equal(c.Days, week()):
		return l.T("cadence.daily", clock)
	case slices.Equal(c.Days, week()[:workingDays]):
		return l.T("cadence.weekdays", clock)
	}
	days := make([]string, len(c.Days))
	for i, day := range c.Days {
		days[i] = dayName(l, day)
	}
	return l.T("cadence.weekly", l.List(days), clock)
}

// Moment says t with its weekday, by which people check a date: 10月16日 周五 15:00.
func Moment(l text.Lang, t time.Time) string {
	return l.T("cadence.moment", l.Day(t), dayName(l, t.Weekday()), t.Format("15:04"))
}

const workingDays = 5

func week() []time.Weekday {
	return []time.Weekday{time.Monday, time.Tuesday, time.Wednesday, time.Thursday, time.Friday, time.Saturday, time.Sunday}
}

func dayName(l text.Lang, day time.Weekday) string {
	return strings.Fields(l.T("cadence.day_names"))[day]
}
