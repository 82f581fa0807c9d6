package outreach

import (
	"strings"
	"testing"
	"time"

	"daren/internal/geo"
)

func TestEveryZoneAndCountryOfTheTableExists(t *testing.T) {
	t.Parallel()
	for line := range strings.Lines(zones) {
		hours, found := HoursIn(line[:2])
		_, err := time.LoadLocation(hours.Zone)
		if _, known := geo.Country(line[:2]); !found || !known || err != nil {
			t.Errorf("%q: %v", line, err)
		}
	}
	if _, found := HoursIn(""); found {
		t.Error("an unknown country has hours")
	}
}

func TestWorkingDaysSkipTheLocalWeekend(t *testing.T) {
	t.Parallel()
	thursday := time.Date(2027, 3, 11, 16, 0, 0, 0, time.UTC)
	for _, test := range []struct {
		country string
		days    int
		open    bool
		want    string
	}{
		{"GB", 1, true, "2027-03-12 09:00"},
		{"GB", 3, true, "2027-03-16 09:00"},
		{"DE", 1, false, "2027-03-12 08:00"},
		{"SA", 1, false, "2027-03-14 06:00"}, // a Sunday
		{"JP", 1, false, "2027-03-15 00:00"}, // it is Friday there already
		{"US", 2, true, "2027-03-15 14:00"},  // the clocks have gone forward
	} {
		hours, _ := HoursIn(test.country)
		after := hours.After(thursday, test.days)
		if got := after.Format("2006-01-02 15:04"); got != test.want || !hours.Open(after) || hours.Open(thursday) != test.open {
			t.Errorf("%+v: got %s, and open is %v", test, got, hours.Open(thursday))
		}
	}
}

func TestOptOutWords(t *testing.T) {
	t.Parallel()
	for words, want := range map[string]bool{
		"Unsubscribe": true, `"unsubscribe"`: true, "STOP": true, "Please remove me from your list.": true, "Don’t contact me again": true,
		"Bitte keine weiteren Mails.": true, "退订": true, "请不要再联系我了": true,
		"Not this time, thanks.": false, "Stop by our booth!": false, "Don't email me here, use my manager's address": false,
		"Can you remove media rights from the deal?":                         false,
		"Sounds good!\nTo get no more mail from\nus, reply \"unsubscribe\".": false,
		"有兴趣。如不想再收到我们的邮件，请回复“退订”。":                                           false,
		strings.Repeat("Happy to work together. ", 20) + "Unsubscribe here":  false,
	} {
		if OptsOut(words) != want {
			t.Errorf("%q: want %v", words, want)
		}
	}
}

func TestAddressTakesOnePlainMailbox(t *testing.T) {
	t.Parallel()
	for written, want := range map[string]string{
		" Otter@Creator.Example ": "otter@creator.example", "Otter <o+ads@creator.example>": "o+ads@creator.example",
		"a@creator.example, b@creator.example": "", "a@creator.example\r\nBcc: b@creator.example": "", `"a b"@creator.example`: "",
		"a@localhost": "", "a@[127.0.0.1]": "", "a%b.example@creator.example": "", "": "",
	} {
		if got, ok := Address(written); ok != (want != "") || ok && got != want {
			t.Errorf("%q: got %q, %v", written, got, ok)
		}
	}
}
