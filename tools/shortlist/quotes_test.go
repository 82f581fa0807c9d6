package shortlist_test

import (
	"testing"
	"time"

	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/fault"
	"daren/tools"
)

const peach = `{"quotes":[{"creator":"桃桃","format":"图文","price":"2w","rebate":"返20","tax":"含税"},{"creator":"桃桃","format":"视频","price":"3w"}]}`

func TestABatchAsPeopleTypeIt(t *testing.T) {
	a := withCandidates(t)
	a.setMarkup("37.5")
	a.has(a.Call("manager", "record_quotes", peach).View,
		"图文 · quote CN¥20,000, 20% rebate, tax included · net cost CN¥16,000, margin CN¥6,000",
		"视频 · quote CN¥30,000 · margin CN¥11,250 · client price CN¥41,250",
		"margin CN¥6,000 · client price CN¥22,000 · CPM CN¥55 · CPE CN¥2.75", "CPM is on average views", "A missing currency")
	a.do("record_quotes", peach)
	if row := a.list("").Rows[3]; row.Client.String() != "22000 CNY" || row.CPM.String() != "55 CNY" || row.CPE.String() != "2.75 CNY" || len(row.Quotes) != 2 {
		t.Errorf("row = %+v", row)
	}
	if again := a.Confirm("manager", "record_quotes", peach); again.Applied {
		t.Error("the same batch changed something")
	}
}

func TestWhichFormatCounts(t *testing.T) {
	a := withCandidates(t)
	a.do("record_quotes", `{"quotes":[{"creator":"4","client_price":"2.5万元"}]}`)
	a.do("record_quotes", peach)
	want := func(format, cost, price string) {
		t.Helper()
		if row := a.list("").Rows[3]; row.Format != format || row.NetCost.String() != cost || row.Client.String() != price {
			t.Errorf("going by %+v, want %s", row.Price, format)
		}
	}
	want("图文", "16000 CNY", "25000 CNY")
	a.changeBrief(func(b *campaign.Brief) { b.Formats = []string{"定制视频"} })
	want("视频", "30000 CNY", "")
	a.do("record_quotes", `{"quotes":[{"creator":"4","format":"图文"}]}`)
	a.has(a.Call("manager", "record_quotes", `{"quotes":[{"creator":"4","price":"1.5w"}]}`).View, "was CN¥20,000")
	a.do("record_quotes", `{"quotes":[{"creator":"4","price":"1.5w","client_price":"none"}]}`)
	want("图文", "12000 CNY", "")
	a.refused(a.Call("manager", "record_quotes", `{"quotes":[{"creator":"4","format":"直播"}]}`), fault.Invalid, "no quote for that format")
}

func TestWithNoMarkupTheClientPriceIsUnknown(t *testing.T) {
	a := withCandidates(t)
	a.has(a.Call("manager", "record_quotes", `{"quotes":[{"creator":"1","price":"3000"}]}`).View, "followers · quote $3,000 · price unknown", "no markup yet")
	a.do("record_quotes", `{"quotes":[{"creator":"1","price":"3000"},{"creator":"2","client_price":"4200刀"}]}`)
	a.has(a.do("record_creator_review", `{"creators":["1","2","5"]}`).View, "Known total $4,200 / budget $10,000, 2 prices unknown", "no markup yet")
}

func TestTotalsNeedAStatedRate(t *testing.T) {
	a := withCandidates(t)
	a.setMarkup("10")
	a.do("record_quotes", `{"quotes":[{"creator":"1","price":"1000"},{"creator":"4","price":"7.2w"}]}`)
	a.has(a.do("record_creator_review", `{"creators":["1","4"]}`).View, "Total $1,100 + CN¥79,200 / budget $10,000, currencies not converted")
	a.stateRate("1 USD = 7.2 CNY")
	a.has(a.Call("viewer", "list_candidates", `{}`).View, "Total $12,100 / budget $10,000, ⚠ $2,100 over budget")
}

func TestEstimatesAndExpiryAreSaid(t *testing.T) {
	a := withCandidates(t)
	a.setMarkup("10")
	a.changeBrief(func(b *campaign.Brief) { b.MaxPrice = a.amount("$2000") })
	a.do("record_quotes", `{"quotes":[{"creator":"1","price":"1000","valid_until":"3天"},{"creator":"2","price":"3000","client_price":"2500"}]}`)
	a.do("record_creator_review", `{"creators":["1","2","5"]}`)
	a.Advance(4 * 24 * time.Hour)
	a.has(a.Call("manager", "list_candidates", `{}`).View,
		"⚠ quote expired (Mar 4, 2027)", "⚠ below cost · ⚠ over the cap", "client price $854.70 (estimate)", "1 is an estimate, 1 quote expired")
}

func TestOneBadQuoteSavesNone(t *testing.T) {
	a := withCandidates(t)
	a.refused(a.Confirm("manager", "record_quotes", `{"quotes":[{"creator":"1","price":"1000"},{"creator":"2","price":"面议"}]}`), fault.Invalid, "TechnikDachs: “面议”")
	a.changeBrief(func(b *campaign.Brief) { *b = campaign.Brief{} })
	a.refused(a.Confirm("manager", "record_quotes", `{"quotes":[{"creator":"1","price":"1000"}]}`), fault.Invalid, "needs a currency")
	if quotes := a.list("").Rows[0].Quotes; quotes != nil {
		t.Errorf("quotes = %+v", quotes)
	}
}

const prices = `{"quotes":[{"creator":"1","client_price":"4000"},{"creator":"2","client_price":"2000"},{"creator":"3","client_price":"7000"}]}`

func TestFillToTheBrief(t *testing.T) {
	a := withCandidates(t)
	a.do("record_quotes", prices)
	a.changeBrief(func(b *campaign.Brief) { b.Tiers = campaign.TierMix{creator.Mega: 1, creator.Mid: 1} })
	a.has(a.Call("manager", "fill_shortlist", `{}`).View, "2 left out: no client price in USD", "Total $9,000 / budget $10,000")
	a.applied(a.press("manager", a.Call("manager", "list_candidates", `{}`).View, "Fill to budget"))
	a.wantStates("1 pending, 2 approved, 3 approved, 4 pending, 5 pending")
	a.refused(a.Call("manager", "fill_shortlist", `{}`), fault.Conflict, "No undecided candidate fits")
}

func TestFillSaysWhatIsStillWanted(t *testing.T) {
	a := withCandidates(t)
	a.do("record_quotes", prices)
	a.do("record_creator_review", `{"creators":["2"]}`)
	a.block("cr_labrenard")
	a.refused(a.Call("manager", "fill_shortlist", `{"count":1,"tiers":"头部1 腰部2"}`), fault.Invalid, "at least 3")
	a.refused(a.Call("manager", "fill_shortlist", `{"budget":"5999"}`), fault.Conflict, "1 left out: on a block list")
	if result := a.do("fill_shortlist", `{"budget":"2w","tiers":"头部1 腰部2"}`); result.Status != tools.Partial || result.Reason != "Still wanted: mega 1" {
		t.Errorf("%s: %s", result.Status, result.Reason)
	}
	a.wantStates("1 approved, 2 approved, 3 pending, 4 pending, 5 pending")
	a.changeBrief(func(b *campaign.Brief) { *b = campaign.Brief{} })
	a.refused(a.Call("manager", "fill_shortlist", `{}`), fault.Invalid, "no budget")
}
