package cadence_test

import (
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/google/go-cmp/cmp"

	"daren/internal/cadence"
	"daren/internal/text"
)

func at(t *testing.T, zone, reading string) time.Time {
	t.Helper()
	location, err := time.LoadLocation(zone)
	if err != nil {
		t.Fatal(err)
	}
	moment, err := time.ParseInLocation("2006-01-02 15:04", reading, location)
	if err != nil {
		t.Fatal(err)
	}
	return moment
}

func TestOccurrences(t *testing.T) {
	for name, test := range map[string]struct {
		zone, now string
		wish      cadence.Wish
		said      string
		want      []string
	}{
		"later today": {"Asia/Shanghai", "2027-03-01 10:00", cadence.Wish{At: "15:00"}, "3月1日 周一 15:00", []string{"03-01 15:00 +08"}},
		"tomorrow":    {"Asia/Shanghai", "2027-03-01 10:00", cadence.Wish{At: "１０：００"}, "3月2日 周二 10:00", []string{"03-02 10:00 +08"}},
		"weekdays": {"Asia/Shanghai", "2027-03-04 10:00", cadence.Wish{At: "9:00", Repeat: "weekdays", Days: 5}, "周一到周五 09:00",
			[]string{"03-05 09:00 +08", "03-08 09:00 +08", "03-09 09:00 +08"}},
		"named days": {"UTC", "2027-03-01 10:00", cadence.Wish{At: "2027-03-01T09:00:00", Repeat: "Thu, monday", Until: "2027-03-08"}, "每周一、周四 09:00",
			[]string{"03-04 09:00 +00", "03-08 09:00 +00"}},
		"weekly": {"UTC", "2027-03-01 10:00", cadence.Wish{At: "2027-3-5 17:30", Repeat: "weekly", Days: 8}, "每周五 17:30",
			[]string{"03-05 17:30 +00", "03-12 17:30 +00"}},
		"short months": {"UTC", "2027-01-01 10:00", cadence.Wish{At: "2027-01-31 09:00", Repeat: "monthly", Until: "2027-04-30"}, "每月 31 日 09:00",
			[]string{"01-31 09:00 +00", "02-28 09:00 +00", "03-31 09:00 +00", "04-30 09:00 +00"}},
		"a gap west of Greenwich": {"America/New_York", "2027-03-12 12:00", cadence.Wish{At: "02:30", Repeat: "daily", Days: 3}, "每天 02:30",
			[]string{"03-13 02:30 -05", "03-14 03:30 -04", "03-15 02:30 -04"}},
		"a gap east of it": {"Europe/Berlin", "2027-03-26 12:00", cadence.Wish{At: "02:30", Repeat: "daily", Days: 3}, "每天 02:30",
			[]string{"03-27 02:30 +01", "03-28 03:30 +02", "03-29 02:30 +02"}},
		"an hour that comes twice": {"America/New_York", "2027-11-05 12:00", cadence.Wish{At: "01:30", Repeat: "daily", Days: 3}, "每天 01:30",
			[]string{"11-06 01:30 -04", "11-07 01:30 -04", "11-08 01:30 -05"}},
	} {
		now := at(t, test.zone, test.now)
		c, err := test.wish.Parse(now)
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		var got []string
		for next := c.After(now); !next.IsZero(); next = c.After(next) {
			got = append(got, next.Format("01-02 15:04 -07"))
		}
		if diff := cmp.Diff(test.want, got); diff != "" || c.Left(now) != len(got) || c.Say(text.ZH) != test.said {
			t.Errorf("%s is said as %q, with %d left:\n%s", name, c.Say(text.ZH), c.Left(now), diff)
		}
	}
}

func TestBadWishesNameTheirFault(t *testing.T) {
	now := at(t, "Asia/Shanghai", "2027-03-01 10:00")
	for wish, want := range map[cadence.Wish]string{
		{}:                       "as a time",
		{At: "25:00"}:            "as a time",
		{At: "2027-03-05"}:       "as a time",
		{At: "2027-02-30 09:00"}: "as a time",
		{At: "2027-03-01 10:00"}: "It is now 2027-03-01 10:00",
		{At: "2028-03-03 10:00"}: "within a year",
		{At: "9999-01-01 10:00", Repeat: "daily", Days: 30}: "within a year",
		{At: "0001-01-01 10:00", Repeat: "daily", Days: 30}: "within a year",
		{At: "09:00", Repeat: "hourly"}:                     "way to repeat",
		{At: "09:00", Repeat: "mon,funday"}:                 "way to repeat",
		{At: "09:00", Repeat: "daily", Until: "soon"}:       "as the last day",
		{At: "09:00", Repeat: "daily", Until: "2030-01-01"}: "within a year",
		{At: "09:00", Repeat: "sat", Until: "2027-03-05"}:   "never comes",
	} {
		if _, err := wish.Parse(now); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", wish, err, want)
		}
	}
}
