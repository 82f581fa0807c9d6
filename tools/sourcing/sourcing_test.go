package sourcing_test

import (
	"encoding/json"
	"strings"
	"testing"

	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/provider"
	"daren/internal/sheet"
	"daren/internal/view"
	"daren/store"
	"daren/store/records"
	"daren/tools"
	"daren/tools/shortlist"
	"daren/tools/sourcing"
	"daren/tools/tooltest"
)

const roster = `Platform,Name,Handle,Followers,Country,Category,Email
YouTube,PixelOtter,otter,324k,UK,Science & Technology,otter@example.com
YouTube,Volt Heron,heron,187k,UK,Tech,
YouTube,Lab Lynx,lynx,125k,Germany,Gadgets,
YouTube,Glow Wren,wren,2M,UK,Beauty,
抖音,水獭君,,8万,,数码,
`

func newAgency(t testing.TB, providers ...provider.Provider) *tooltest.Agency {
	return tooltest.New(t, func(db store.DB) []tools.Area {
		return []tools.Area{sourcing.Area(db, sheet.DefaultLimits(), tools.Providers{tooltest.Tenant: providers}), shortlist.Area()}
	})
}

// stocked returns an agency with the roster imported and a briefed project in focus.
func stocked(t testing.TB, providers ...provider.Provider) *tooltest.Agency {
	a := newAgency(t, providers...)
	a.Attach("roster.csv", []byte(roster))
	tooltest.Data[counts](t, a.Confirm("manager", "import_creators", `{}`), tools.OK)
	a.Write(func(w *records.Writer) {
		w.PutBrief(campaign.BriefVersion{Project: tooltest.Project, Version: 1, Brief: campaign.Brief{
			Platforms: []creator.Platform{creator.YouTube}, Countries: []string{"GB"}, Categories: []string{"数码"},
			Followers: campaign.Range{Min: 50_000, Max: 1_000_000},
		}})
	})
	a.Focus.Project = tooltest.Project
	return a
}

type counts struct{ New, Updated, Unchanged, Repeated, Refused, Joined int }

// names returns who a search lists.
func names(t testing.TB, result tools.Result) string {
	t.Helper()
	var all []string
	for _, row := range tooltest.Data[struct{ Rows []tools.CreatorRow }](t, result, tools.OK).Rows {
		all = append(all, row.Name)
	}
	return strings.Join(all, ", ")
}

func finds(t *testing.T, a *tooltest.Agency, args, want string) tools.Result {
	t.Helper()
	result := a.Call("viewer", "search_creators", args)
	if got := names(t, result); got != want {
		t.Errorf("%s found %q, want %q", args, got, want)
	}
	return result
}

func shows(t *testing.T, result tools.Result, wants ...string) {
	t.Helper()
	card := result.Reason + "\n" + result.View.String()
	for _, want := range wants {
		if !strings.Contains(card, want) {
			t.Errorf("no %q in:\n%s", want, card)
		}
	}
}

// button returns the arguments of the button whose label starts as given.
func button(t *testing.T, result tools.Result, label string) string {
	t.Helper()
	for _, offer := range result.View.Offers {
		if strings.HasPrefix(offer.Label, label) {
			return string(offer.Call.Args)
		}
	}
	t.Fatalf("no button %q in %+v", label, result.View.Offers)
	return ""
}

func hides(t *testing.T, result tools.Result, secret string) {
	t.Helper()
	all, _ := json.Marshal(struct {
		View  view.View
		Data  json.RawMessage
		Model string
	}{result.View, result.Data, result.ForModel()})
	if strings.Contains(string(all), secret) {
		t.Errorf("%q shows in %s", secret, all)
	}
}
