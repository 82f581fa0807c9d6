package outreach

import (
	_ "embed"
	"strings"
	"time"
	_ "time/tzdata" // creators' zones must work on a machine that has no zone files
)

// Hours are someone's working hours: 09:00 to 17:00, five days a week.
type Hours struct {
	Zone       string `json:"zone"`
	FromSunday bool   `json:"from_sunday,omitempty"` // the week runs Sunday to Thursday
}

const opens, closes = 9, 17

// zones has a line for each country: its code, the zone at the middle of its
// population, and "sunday" if the week starts then.
//
//go:embed zones.txt
var zones string

// HoursIn returns the working hours of a country, if they are known.
func HoursIn(country string) (Hours, bool) {
	for line := range strings.Lines(zones) {
		if rest, found := strings.CutPrefix(line, country+" "); found {
			zone, week, _ := strings.Cut(strings.TrimSpace(rest), " ")
			return Hours{zone, week == "sunday"}, true
		}
	}
	return Hours{}, false
}

// Local returns t on the clock of the zone.
func (h Hours) Local(t time.Time) time.Time {
	zone, err := time.LoadLocation(h.Zone)
	if err != nil {
		return t.UTC() // zones come from the table, or were checked when they were set
	}
	return t.In(zone)
}

func (h Hours) works(day time.Weekday) bool {
	if h.FromSunday {
		return day != time.Friday && day != time.Saturday
	}
	return day != time.Saturday && day != time.Sunday
}

// Open reports whether t is within the hours.
func (h Hours) Open(t time.Time) bool {
	t = h.Local(t)
	return h.works(t.Weekday()) && t.Hour() >= opens && t.Hour() < closes
}

// After returns the start of work, the given number of working days after t.
func (h Hours) After(t time.Time, days int) time.Time {
	t = h.Local(t)
	day := time.Date(t.Year(), t.Month(), t.Day(), opens, 0, 0, 0, t.Location())
	for days > 0 {
		if day = day.AddDate(0, 0, 1); h.works(day.Weekday()) {
			days--
		}
	}
	return day.UTC()
}
