package report

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestOnlyACorrectionTakesACallsPlace(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		older, newer dealArgs
		want         *dealArgs // nil if the calls stay apart
	}{
		"a bare amount":      {dealArgs{Cost: "3000 EUR"}, dealArgs{Cost: "3500"}, &dealArgs{Cost: "3500 EUR"}},
		"another currency":   {dealArgs{Cost: "3000 EUR"}, dealArgs{Cost: "$3500"}, &dealArgs{Cost: "$3500"}},
		"a cost taken back":  {dealArgs{Cost: "3000 EUR"}, dealArgs{Cost: "none"}, &dealArgs{Cost: "none"}},
		"figures again":      {dealArgs{Figures: "12k views"}, dealArgs{Figures: "21k views"}, &dealArgs{Figures: "21k views"}},
		"further figures":    {dealArgs{Figures: "12k views"}, dealArgs{Figures: "300 likes"}, nil},
		"figures on a sheet": {dealArgs{Figures: fromSheet}, dealArgs{Figures: "300 likes"}, nil},
		"a link again":       {dealArgs{Link: "youtu.be/a"}, dealArgs{Link: "youtu.be/b"}, &dealArgs{Link: "youtu.be/b"}},
		"a sum before tax":   {dealArgs{Cost: "3000 EUR +VAT"}, dealArgs{Cost: "3500"}, &dealArgs{Cost: "3500 EUR +VAT"}},
		"tax after all":      {dealArgs{Cost: "2万元，未税"}, dealArgs{Cost: "2万1含税"}, &dealArgs{Cost: "2万1 CNY含税"}},
		"a word on tax":      {dealArgs{Cost: "3000 EUR +VAT"}, dealArgs{Cost: "incl. tax"}, &dealArgs{Cost: "3000 EUR incl. tax"}},
		"another post":       {dealArgs{Post: "video", DraftDue: "2027-03-08"}, dealArgs{Post: "short", DraftDue: "2027-03-09"}, nil},
		"one of several":     {dealArgs{Creators: []string{"1", "2"}, Cost: "1"}, dealArgs{Creators: []string{"1"}, Cost: "2"}, nil},
	} {
		var got *dealArgs
		if fields, fits := amendDeal(c.older, c.newer); fits {
			got = &fields
		}
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s (-want +got)\n%s", name, diff)
		}
	}
}
