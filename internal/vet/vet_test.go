package vet_test

import (
	"slices"
	"testing"
	"time"

	"daren/internal/campaign"
	"daren/internal/provider"
	"daren/internal/vet"
)

func TestEachCheckAtItsEdges(t *testing.T) {
	now := time.Date(2027, 3, 1, 0, 0, 0, 0, time.UTC)
	ago := func(days ...int) (dates []time.Time) {
		for _, d := range days {
			dates = append(dates, now.AddDate(0, 0, -d))
		}
		return dates
	}
	brief := campaign.Brief{Countries: []string{"GB", "DE"}, Competitors: []string{"Apple", "小米", "Google Pixel"}}
	for i, c := range []struct {
		check vet.Check
		facts provider.Facts
		want  vet.Grade
	}{
		{vet.FakeFollowers, provider.Facts{}, vet.NoData},
		{vet.FakeFollowers, provider.Facts{Authentic: new(75.0)}, vet.Pass},
		{vet.FakeFollowers, provider.Facts{Authentic: new(74.9)}, vet.Warn},
		{vet.FakeFollowers, provider.Facts{Authentic: new(50.0)}, vet.Warn},
		{vet.FakeFollowers, provider.Facts{Authentic: new(0.0)}, vet.Fail},
		{vet.AudienceFit, provider.Facts{}, vet.NoData},
		{vet.AudienceFit, provider.Facts{Regions: map[string]float64{"GB": 29.9, "DE": 10.1}}, vet.Pass},
		{vet.AudienceFit, provider.Facts{Regions: map[string]float64{"GB": 39.9, "US": 50}}, vet.Warn},
		{vet.Competitors, provider.Facts{}, vet.NoData},
		{vet.Competitors, provider.Facts{Sponsors: []string{"Pineapple", "Pixel Watch Straps"}}, vet.Pass},
		{vet.Competitors, provider.Facts{Sponsors: []string{"APPLE Inc."}}, vet.Warn},
		{vet.Competitors, provider.Facts{Sponsors: []string{"小米手机"}}, vet.Warn},
		{vet.Competitors, provider.Facts{Sponsors: []string{"Google"}}, vet.Warn},
		{vet.Activity, provider.Facts{}, vet.NoData},
		{vet.Activity, provider.Facts{Posts: []time.Time{}}, vet.Warn},
		{vet.Activity, provider.Facts{Posts: ago(90, 60, 70)}, vet.Pass},
		{vet.Activity, provider.Facts{Posts: ago(61, 62, 63)}, vet.Warn},
		{vet.Activity, provider.Facts{Posts: ago(1, 2, 91)}, vet.Warn},
		{vet.Disputes, provider.Facts{Disputes: []string{"late"}}, vet.Warn},
	} {
		read := &vet.Read{Facts: c.facts, At: now}
		_, findings := vet.Judge(vet.Evidence{Audience: read, Content: read, Deals: read}, brief, now.AddDate(0, 0, 29))
		if got := findings[slices.IndexFunc(findings, func(f vet.Finding) bool { return f.Check == c.check })].Grade; got != c.want {
			t.Errorf("case %d: %s is %s, want %s", i, c.check, got, c.want)
		}
	}
}

func TestNoEvidenceIsNotAPass(t *testing.T) {
	if verdict, _ := vet.Judge(vet.Evidence{}, campaign.Brief{}, time.Time{}); verdict != vet.Incomplete {
		t.Errorf("the verdict is %s", verdict)
	}
}
