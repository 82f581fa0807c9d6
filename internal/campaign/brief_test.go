package campaign_test

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/money"
	"daren/internal/text"
)

// A field that Fields left out could never be saved, since nothing would seem to change.
func TestEveryFieldOfABriefIsListed(t *testing.T) {
	t.Parallel()
	listed := []string{"preferred"} // shown on the fields that it names
	for _, field := range (campaign.Brief{}).Fields() {
		listed = append(listed, field.Name)
	}
	for field := range reflect.TypeFor[campaign.Brief]().Fields() {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); !slices.Contains(listed, name) {
			t.Errorf("%s is not among the fields", name)
		}
	}
}

func TestTierMixAsPeopleTypeIt(t *testing.T) {
	t.Parallel()
	want := campaign.TierMix{creator.Mega: 1, creator.Mid: 5, creator.Micro: 10}
	for _, typed := range []string{
		"头部1 腰部5 尾部10", "1个头部+5个腰部+10个尾部", "頭部１位，腰部×5、尾部 10 人，KOC 0", "1 Mega, 5 mid and 10 micro creators", want.Say(text.EN), want.Say(text.ZH),
	} {
		if got, err := campaign.ParseTierMix(typed); err != nil || !maps.Equal(got, want) {
			t.Errorf("%q: got %v, %v", typed, got, err)
		}
	}
	for _, typed := range []string{"", "5", "头部", "头部1 头部2", "头部 10%", "腰部 3-5", "头部 -1", "头部1万", "giant 1", "头部 99999999999"} {
		if got, err := campaign.ParseTierMix(typed); err == nil {
			t.Errorf("%q: got %v, want an error", typed, got)
		}
	}
}

func TestConvertsOnlyAtAStatedRate(t *testing.T) {
	t.Parallel()
	var p campaign.Project
	for _, typed := range []string{"1 USD = 9 CNY", "7.2元换1美元", "100日元兑4.8元", "£1 ＝ €1.175"} {
		rate, err := campaign.ParseRate(typed)
		if err != nil {
			t.Fatal(err)
		}
		p.StateRate(rate)
	}
	for _, c := range []struct{ amount, to, want string }{
		{"100 USD", "CNY", "720 CNY"}, {"720 CNY", "USD", "100 USD"}, {"1000 JPY", "CNY", "48 CNY"},
		{"1000 GBP", "EUR", "1175 EUR"}, {"5 CHF", "CHF", "5 CHF"}, {"100 USD", "JPY", ""},
	} {
		amount, _ := money.Parse(c.amount, "")
		if got, err := p.Convert(amount, c.to); got.String() != c.want || (err != nil) != (c.want == "") {
			t.Errorf("%s in %s: got %s, %v; want %q", c.amount, c.to, got, err, c.want)
		}
	}
	for _, typed := range []string{"7.2", "1 USD = 7.2", "1 USD = 0 CNY", "1 USD = -7 CNY", "1 USD = 2 USD", "USD = CNY", "1 USD = 7 CNY = 150 JPY"} {
		if got, err := campaign.ParseRate(typed); err == nil {
			t.Errorf("%q: got %v, want an error", typed, got)
		}
	}
}

func TestMisfitsAreKnownAndRequired(t *testing.T) {
	t.Parallel()
	cheap, _ := money.Parse("$100", "")
	dear, _ := money.Parse("$101", "")
	brief := campaign.Brief{
		Platforms: []creator.Platform{"youtube"}, Countries: []string{"DE"}, Languages: []string{"de"}, Categories: []string{"tech"},
		Followers: campaign.Range{Min: 1000}, MinViews: 500, MinEngagement: "3", MaxPrice: cheap,
	}
	c := creator.Creator{
		Platform: creator.Douyin, Language: "zh", Followers: &creator.Figure{Value: 999}, AvgViews: &creator.Figure{},
		Engagement: &creator.Rate{Percent: 2.5}, Price: &creator.Price{Amount: dear},
	}
	var got []string
	for _, m := range brief.Misfits(c, campaign.Project{}) {
		got = append(got, m.Why.Say(text.EN))
	}
	want := []string{
		"on Douyin", "market is China", "language is Chinese", "999 followers, not 1,000+", "0 average views, under 500",
		"2.50% engagement, under 3%", "priced at $101, over $100",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := brief.Misfits(creator.Creator{}, campaign.Project{}); got != nil {
		t.Errorf("an unknown creator misses %v", got)
	}
	for _, field := range brief.Fields() {
		brief.Preferred = append(brief.Preferred, field.Name)
	}
	if got := brief.Misfits(c, campaign.Project{}); got != nil {
		t.Errorf("preferences are missed as must-haves: %v", got)
	}
}
