package sample_test

import (
	"slices"
	"testing"
	"time"

	"daren/cmd/internal/sample"
	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/provider"
	"daren/store/index"
)

func TestSampleCreatorsAreDistinctAndLinkNowhere(t *testing.T) {
	all := sample.Creators(time.Time{})
	british := index.Criteria{
		Platforms: []creator.Platform{creator.YouTube}, Countries: []string{"GB"}, Categories: []string{"数码"},
		Followers: campaign.Range{Min: 50_000, Max: 1_000_000},
	}
	if n := index.Build(slices.Values(all)).Search(index.Query{Criteria: british}).Total; n < 25 {
		t.Errorf("only %d creators fit the sample brief", n)
	}
	shop := sample.Provider(nil, "agency", time.Now)
	query := provider.Query{Platforms: british.Platforms, Countries: british.Countries, Categories: british.Categories}
	var from provider.Cursor
	for range 2 {
		page, err := shop.Search(t.Context(), query, 10, from)
		if err != nil || len(page.Rows) != 10 {
			t.Fatalf("bought %d creators: %v", len(page.Rows), err)
		}
		for _, row := range page.Rows {
			all = append(all, row.Creator)
		}
		from = page.Next
	}
	if shop.Knows(creator.Creator{Platform: creator.YouTube, Handle: "someone"}) || !shop.Knows(all[0]) {
		t.Error("the sample provider must answer for invented creators, and for no others")
	}
	taken := map[string]bool{}
	for _, c := range all {
		if taken[c.Name] || c.Profile() != "" {
			t.Errorf("%s is a repeat, or links to %q", c.Name, c.Profile())
		}
		taken[c.Name] = true
	}
}
