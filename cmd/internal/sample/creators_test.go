package sample_test

import (
	"slices"
	"testing"
	"time"

	"daren/cmd/internal/sample"
	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/store/index"
	"daren/tools/sourcing"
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
	bought, err := sample.Provider(nil, "agency", time.Now).Search(t.Context(), sourcing.Order{Criteria: british, Limit: 20, MostCredits: 20})
	if err != nil || len(bought.Creators) != 20 || bought.Credits != 20 {
		t.Fatalf("bought %d creators for %d credits: %v", len(bought.Creators), bought.Credits, err)
	}
	taken := map[string]bool{}
	for _, c := range append(all, bought.Creators...) {
		if taken[c.Name] || c.Profile() != "" {
			t.Errorf("%s is a repeat, or links to %q", c.Name, c.Profile())
		}
		taken[c.Name] = true
	}
}
