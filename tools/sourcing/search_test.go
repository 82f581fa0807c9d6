package sourcing_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"daren/internal/access"
	"daren/store"
	"daren/store/records"
	"daren/tools"
	"daren/tools/tooltest"
)

func TestSearchDefaultsToTheBrief(t *testing.T) {
	a := stocked(t, &shop{})
	shows(t, finds(t, a, `{}`, "PixelOtter, Volt Heron"), "Science & Technology")
	shows(t, finds(t, a, `{"countries":["DACH"]}`, "Lab Lynx"), "(this search only)")
	finds(t, a, `{"query":"美妆","followers":"1m+"}`, "Glow Wren")
	finds(t, a, `{"use_brief":false,"platform":"抖音"}`, "水獭君")
	finds(t, a, `{"use_brief":false,"platform":"TikTok"}`, "")
	finds(t, a, `{"limit":1}`, "PixelOtter")
	finds(t, a, button(t, a.Call("viewer", "get_creator", `{"creator":"@heron"}`), "More like"), "PixelOtter, Lab Lynx")
}

func TestAnEmptySearchSaysWhyAndWhatNext(t *testing.T) {
	a := stocked(t, &shop{})
	empty := finds(t, a, `{"followers":"5m+"}`, "")
	shows(t, empty, "Emptied by followers", "without it, 2 fit", "source: shop")
	finds(t, a, button(t, empty, "Drop"), "PixelOtter, Volt Heron")
	shows(t, finds(t, a, `{"platform":"小红书"}`, ""), "No provider covers RedNote")

	hidden := finds(t, a, `{"query":"lab lynx"}`, "")
	shows(t, hidden, "Lab Lynx", "does not fit: United Kingdom")
	finds(t, a, button(t, hidden, "Search without"), "Lab Lynx")
}

func TestBlocksAndRejectionsAreLeftOutAndCounted(t *testing.T) {
	a := stocked(t, &shop{})
	a.Confirm("manager", "add_candidates", `{"creators":["heron","wren"]}`)
	a.Confirm("manager", "record_creator_review", `{"creators":["heron"],"decision":"rejected","reason":"weak views"}`)
	a.Confirm("manager", "record_creator_review", `{"creators":["wren"],"decision":"approved"}`)
	a.Confirm("manager", "block_creators", `{"creators":["otter"],"customer":"华为","reason":"rival deal"}`)
	a.Confirm("manager", "block_creators", `{"creators":["wren"]}`)

	shows(t, finds(t, a, `{}`, ""), "1 more left out: on the customer's block list", "1 more left out: rejected")
	shows(t, a.Confirm("manager", "add_candidates", `{"creators":["otter"]}`), "must be unblocked")
	shows(t, a.Confirm("manager", "confirm_shortlist", `{}`), "Glow Wren is on the agency's block list")
	shows(t, a.Call("viewer", "get_creator", `{"creator":"heron"}`), "187K · roster.csv · 2027-03-01", "Mate 90", "weak views")
	if got := names(t, a.Call("viewer", "list_blocked_creators", `{}`)); got != "Glow Wren, PixelOtter" {
		t.Errorf("the block lists hold %q", got)
	}

	a.Focus.Project = ""
	finds(t, a, `{"query":"otter"}`, "PixelOtter") // one customer's list binds no other
	a.Confirm("manager", "block_creators", `{"creators":["wren"],"unblock":true}`)
	finds(t, a, `{"query":"beauty"}`, "Glow Wren")
}

func TestTheLibraryIsPrivate(t *testing.T) {
	a := stocked(t, &shop{})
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

func spent(a *tooltest.Agency) (credits int) {
	a.Read(func(r *records.Reader) {
		for _, s := range r.Spends() {
			credits += s.Credits
		}
	})
	return credits
}

func TestAPaidSearchShowsItsCostFirst(t *testing.T) {
	provider := &shop{}
	a := stocked(t, provider)
	const args = `{"source":"shop","limit":5}`
	shows(t, a.Call("manager", "search_creators", args), "up to 10 credits", "Balance 100")
	if refused := a.Confirm("viewer", "search_creators", args); refused.Status != tools.Failed || provider.calls.Load() > 0 {
		t.Fatalf("a preview or a viewer spent credits: %+v", refused)
	}
	a.Confirm("manager", "block_creators", `{"creators":["otter"]}`)
	receipt := a.Confirm("manager", "search_creators", args)
	shows(t, receipt, "2 returned · 4 credits charged", "1 more left out")
	if got := names(t, receipt); got != "Puffin" || spent(a) != 4 || provider.calls.Load() != 1 {
		t.Errorf("listed %q for %d credits in %d calls", got, spent(a), provider.calls.Load())
	}
	finds(t, a, `{"query":"puffin","use_brief":false}`, "Puffin")
}

func TestAFailedSearchSaysWhatItCost(t *testing.T) {
	for _, c := range []struct {
		err     error
		says    string
		credits int
	}{{tools.ErrUnknownOutcome, "Possibly charged, up to 10", 10}, {errors.New("secret detail"), "Nothing was charged", 0}} {
		provider := &shop{err: c.err}
		a := stocked(t, provider)
		result := a.Confirm("manager", "search_creators", `{"source":"shop","limit":5}`)
		shows(t, result, c.says)
		hides(t, result, "secret detail")
		button(t, result, "Search again")
		if result.Status != tools.Failed || spent(a) != c.credits || provider.calls.Load() != 1 {
			t.Errorf("%v: %s, %d credits, %d calls", c.err, result.Status, spent(a), provider.calls.Load())
		}
	}
}

func TestBudgets(t *testing.T) {
	a := stocked(t, &shop{})
	search := func(args string) tools.Result { return a.Confirm("manager", "search_creators", args) }
	shows(t, search(`{"source":"shop","limit":51}`), "the balance is 100")
	shows(t, search(`{"source":"shop","platform":"抖音"}`), "does not cover Douyin")
	shows(t, search(`{"source":"nowhere"}`), "library, shop")
	a.Write(func(w *records.Writer) {
		tenant := w.Tenant()
		tenant.Policy.DailyCredits = 10
		w.PutTenant(tenant)
		project, _ := w.Project(tooltest.Project)
		project.Credits = 15
		w.PutProject(project)
	})
	const five = `{"source":"shop","limit":5}`
	shows(t, search(five), "4 credits charged")
	shows(t, search(five), "6 are left of today's limit")
	a.Advance(24 * time.Hour)
	shows(t, search(five), "4 credits charged")
	a.Advance(24 * time.Hour)
	shows(t, search(five), "7 are left of the project's limit")
}
