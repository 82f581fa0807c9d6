package sourcing_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"daren/internal/access"
	"daren/store"
	"daren/store/records"
	"daren/tools/tooltest"
)

func TestSearchDefaultsToTheBrief(t *testing.T) {
	a := stocked(t)
	shows(t, finds(t, a, `{}`, "PixelOtter, Volt Heron"), "Science & Technology")
	shows(t, finds(t, a, `{"countries":["DACH"]}`, "Lab Lynx"), "(this search only)")
	finds(t, a, `{"query":"美妆","followers":"1m+"}`, "Glow Wren")
	finds(t, a, `{"use_brief":false,"platform":"抖音"}`, "水獭君")
	finds(t, a, `{"use_brief":false,"platform":"TikTok"}`, "")
	finds(t, a, `{"limit":1}`, "PixelOtter")
	finds(t, a, button(t, a.Call("viewer", "get_creator", `{"creator":"@heron"}`), "More like"), "PixelOtter, Lab Lynx")
}

func TestAnEmptySearchSaysWhyAndWhatNext(t *testing.T) {
	a, _ := withNox(t)
	empty := finds(t, a, `{"followers":"5m+"}`, "")
	shows(t, empty, "Emptied by 5M+ followers", "without it, 2 fit", "possible with NoxInfluencer")
	finds(t, a, button(t, empty, "Drop"), "PixelOtter, Volt Heron")
	shows(t, finds(t, a, `{"platform":"小红书"}`, ""), "No provider covers RedNote")

	hidden := finds(t, a, `{"query":"lab lynx"}`, "")
	shows(t, hidden, "Lab Lynx", "does not fit: United Kingdom")
	finds(t, a, button(t, hidden, "Search without"), "Lab Lynx")
}

func TestBlocksAndRejectionsAreLeftOutAndCounted(t *testing.T) {
	a := stocked(t)
	a.Confirm("manager", "add_candidates", `{"creators":["heron","wren"]}`)
	a.Confirm("manager", "record_creator_review", `{"creators":["heron"],"decision":"rejected","reason":"weak views"}`)
	a.Confirm("manager", "record_creator_review", `{"creators":["wren"],"decision":"approved"}`)
	a.Confirm("manager", "block_creators", `{"creators":["otter"],"customer":"华为","reason":"rival deal"}`)
	a.Confirm("manager", "block_creators", `{"creators":["wren"]}`)

	shows(t, finds(t, a, `{}`, ""), "1 more left out: on the customer's block list", "1 more left out: rejected")
	shows(t, a.Confirm("manager", "add_candidates", `{"creators":["otter"]}`), "must be unblocked")
	shows(t, a.Confirm("manager", "confirm_shortlist", `{}`), "Glow Wren is on the agency's block list")
	shows(t, a.Call("viewer", "get_creator", `{"creator":"heron"}`), "187K · roster.csv · Mar 1", "Mate 90", "weak views")
	if got := names(t, a.Call("viewer", "list_blocked_creators", `{}`)); got != "Glow Wren, PixelOtter" {
		t.Errorf("the block lists hold %q", got)
	}

	a.Focus.Project = ""
	finds(t, a, `{"query":"otter"}`, "PixelOtter") // one customer's list binds no other
	a.Confirm("manager", "block_creators", `{"creators":["wren"],"unblock":true}`)
	finds(t, a, `{"query":"beauty"}`, "Glow Wren")
}

func TestTheLibraryIsPrivate(t *testing.T) {
	a := stocked(t)
	hides(t, a.Call("manager", "get_creator", `{"creator":"otter"}`), "otter@example.com")
	for _, outsider := range []access.Caller{
		{Tenant: tooltest.Tenant, Scope: access.Scope{Customer: tooltest.Customer}}, access.System("another"),
	} {
		if err := a.DB.View(t.Context(), func(kv store.Reader) error {
			if db := records.Read(kv, outsider); len(db.FindCreators("otter"))+len(slices.Collect(db.AllCreators())) > 0 {
				return errors.New("it sees creators")
			}
			return nil
		}); err != nil {
			t.Errorf("%+v: %v", outsider, err)
		}
	}
}

func TestWishesDoNotFilterAndFiguresCanBeOneOff(t *testing.T) {
	a, _ := withNox(t)
	a.Attach("figures.csv", []byte("Platform,Handle,Average views,Engagement rate,Price\nYouTube,otter,84000,1.5%,$4200\nYouTube,heron,20000,4%,$900\n"))
	a.Confirm("manager", "import_creators", `{}`)
	finds(t, a, `{"min_views":"5万"}`, "PixelOtter")
	finds(t, a, `{"max_price":"1000 USD"}`, "Volt Heron")
	shows(t, a.Call("viewer", "search_creators", `{"min_views":"lots"}`), "not a number")

	a.Write(func(w *records.Writer) {
		brief := w.Brief(tooltest.Project)
		brief.Version, brief.MinEngagement, brief.Preferred = 2, "2.5", []string{"countries"}
		w.PutBrief(brief)
	})
	found := finds(t, a, `{}`, "Volt Heron, Lab Lynx")
	if shows(t, found, "engagement ≥ 2.5%"); !strings.Contains(found.ForModel(), "paid sources: noxinfluencer") {
		t.Errorf("the model is not told the providers:\n%s", found.ForModel())
	}
}
