package project_test

import (
	"strings"
	"testing"
	"time"

	"daren/internal/campaign"
	"daren/internal/creator"
	"daren/internal/money"
	"daren/internal/quote"
	"daren/store/records"
	"daren/tools"
	"daren/tools/tooltest"
)

const (
	changeBrief = "Change brief · 华为 / Mate 90 新品推广"
	wholeBrief  = `{"product":"Mate 90","product_info":"999 欧元","selling_points":["影像","续航"],"competitors":["X1"],"goal":"种草","kpis":"CPM 低于 50",
		"platforms":["油管","tk"],"countries":["英国","DE"],"languages":["德语"],"audience":"18–34 岁","categories":["数码"],"followers":"10-50w",
		"min_views":"2万","min_engagement":"3%","creator_count":"16位","tiers":"头部1 腰部5 尾部10","references":["SECRET-account"],
		"budget":"4万美元","max_price":"5000刀","payment":"SECRET-预付一半","formats":["植入"],"content":"必提续航","rights":"授权 3 个月",
		"deadline":"2027-03-15","schedule":"4 月上线","preferred":["languages"],"notes":"SECRET-note"}`
)

func TestWholeBriefIsOneCard(t *testing.T) {
	a := newAgency(t)
	a.inChinese()
	lines := []string{
		"产品　Mate 90", "产品信息　999 欧元", "卖点　影像、续航", "竞品　X1", "目标　种草", "KPI　CPM 低于 50",
		"平台　YouTube、TikTok", "市场　英国、德国", "语言　德语（优先，非必须）", "受众　18–34 岁", "类目　数码", "粉丝　10万–50万",
		"均播下限　2万", "互动率下限　3%", "达人数　16", "量级配比　头部 1、腰部 5、尾部 10", "对标账号　SECRET-account",
		"总预算　40,000 美元", "单人上限　5,000 美元", "付款　SECRET-预付一半", "形式　植入", "内容要求　必提续航", "授权排竞　授权 3 个月",
		"提报截止　2027年3月15日", "排期　4 月上线", "内部备注　SECRET-note",
	}
	equal(t, a.Call("manager", saveBrief, wholeBrief).View.Lines, lines)
	equal(t, a.brief().Version, 0)
	equal(t, a.save(saveBrief, wholeBrief).View.Lines, lines)
	equal(t, a.Call("manager", getBrief, `{}`).View.Lines, lines)
	equal(t, a.Confirm("manager", saveBrief, wholeBrief).Applied, false)
}

func TestChangeShowsOnlyWhatChanges(t *testing.T) {
	a := newAgency(t)
	a.save(saveBrief, `{"countries":["GB"],"budget":"$40k","goal":"reach","min_views":"100000"}`)
	preview := a.Call("manager", saveBrief,
		`{"countries":["GB","Germany"],"max_price":"5000","goal":"none","min_views":"100001","languages":["de"],"assumed":["languages"]}`)
	shows(t, preview, changeBrief,
		"Goal: reach → not set", "Markets: United Kingdom → United Kingdom, Germany", "Languages: not set → German (assumed)",
		"Least average views: 100000 → 100001", "Cap per creator: not set → $5,000 (assumed)")
	equal(t, len(preview.View.Notes), 1)

	a.save(saveBrief, `{"preferred":["countries"]}`)
	a.save(saveBrief, `{"countries":["none"]}`)
	equal(t, a.brief().Preferred, nil)
}

func TestBadValuesAreNamed(t *testing.T) {
	a := newAgency(t)
	for args, reason := range map[string]string{
		`{"countries":["Atlantis"]}`:                   "“Atlantis” is not a country",
		`{"languages":["Elvish"]}`:                     "“Elvish” is not a language",
		`{"followers":"lots"}`:                         "as a range",
		`{"creator_count":"-3"}`:                       "as a count",
		`{"min_engagement":"300%"}`:                    "from 0 to 100",
		`{"tiers":"头部"}`:                               "as a tier mix",
		`{"budget":"5000"}`:                            "needs a currency",
		`{"budget":"$10","max_price":"$20"}`:           "above the whole budget",
		`{"deadline":"2027-02-30"}`:                    "is not a date",
		`{"preferred":["colour"]}`:                     "no field “colour”",
		`{"goal":"` + strings.Repeat("x", 2001) + `"}`: "2,000 characters",
		`{"budget":"none","max_price":"$5","goal":{}}`: "goal",
	} {
		a.refuses("manager", saveBrief, args, reason)
	}
	equal(t, a.brief().Version, 0)
}

func TestWhatChangedSince(t *testing.T) {
	a := newAgency(t)
	a.inChinese()
	a.save(saveBrief, `{"countries":["GB"]}`)
	a.Advance(7 * time.Hour) // still Monday in UTC, and Tuesday in Shanghai
	a.Confirm("manager2", saveBrief, `{"countries":["GB","DE"]}`)
	a.Advance(24 * time.Hour)
	a.save(saveBrief, `{"notes":"SECRET"}`)

	second := []string{"▸ 第 2 版 · manager2 · 3月2日 01:00", "市场　英国 → 英国、德国"}
	third := []string{"▸ 第 3 版 · manager · 3月3日 01:00", "内部备注　未定 → SECRET"}
	tuesday := a.Call("manager", getBrief, `{"since":"2027-03-02"}`)
	shows(t, tuesday, "3月2日以来的需求改动 · 华为 / Mate 90 新品推广", second[0], second[1], third[0], third[1])
	type field struct{ Field, Before, After string }
	type change struct {
		Version int
		By      string
		Fields  []field
	}
	equal(t, tooltest.Data[struct{ Changes []change }](t, tuesday, tools.OK).Changes[0], change{2, "manager2", []field{{"countries", "GB", "GB, DE"}}})

	for _, since := range []string{`2`, `"v2"`, `"第 2 版"`, `"version 2"`} {
		equal(t, a.Call("manager", getBrief, `{"since":`+since+`}`).View.Lines, third)
	}
	equal(t, a.Call("manager", getBrief, `{"since":"2027-04-01"}`).View.Lines, []string{"没有改动"})
	equal(t, a.inClientRoom(tooltest.Customer, getBrief, `{"since":"1"}`).View.Lines, second)
	a.refuses("manager", getBrief, `{"since":"9"}`, "没有第 9 版")
	for _, since := range []string{"Tuesday", "3-2", "3/2", "3.2", "-1"} {
		a.refuses("manager", getBrief, `{"since":"`+since+`"}`, "请写日期")
	}
}

func TestClientRoomSeesNoPrivateField(t *testing.T) {
	a := newAgency(t)
	a.save(saveBrief, wholeBrief)
	for tool, args := range map[string]string{getBrief: `{"since":"0"}`, "get_project_status": `{}`, "resolve_project": `{"query":"mate90"}`} {
		result := a.inClientRoom(tooltest.Customer, tool, args)
		if all := result.View.String() + result.Gist + string(result.Data); strings.Contains(all, "SECRET") || !strings.Contains(all, "必提续航") {
			t.Errorf("%s shows %s", tool, all)
		}
		if other := a.inClientRoom("another", tool, args); strings.Contains(other.ForModel()+other.View.String(), "Mate 90") {
			t.Errorf("%s shows another customer %s", tool, other.ForModel())
		}
	}
	equal(t, a.inClientRoom(tooltest.Customer, saveBrief, `{"goal":"x"}`).Status, tools.Failed)
}

func TestChangeSaysWhoNoLongerFits(t *testing.T) {
	a := newAgency(t)
	followers := func(n int64) *creator.Figure { return &creator.Figure{Value: n} }
	yuan, _ := money.Parse("72000 CNY", "")
	dollars, _ := money.Parse("$4500", "")
	a.Write(func(w *records.Writer) {
		for i, c := range []struct {
			campaign.Candidate
			account creator.Creator
		}{
			{campaign.Candidate{Name: "Fits"}, creator.Creator{Country: "DE", Followers: followers(100_000)}},
			{campaign.Candidate{Name: "Unknown"}, creator.Creator{}},
			{campaign.Candidate{Name: "Small", Round: 1}, creator.Creator{Country: "GB", Followers: followers(60_000)}},
			{campaign.Candidate{Name: "Rejected", Selection: campaign.Rejected}, creator.Creator{Country: "GB"}},
			{campaign.Candidate{Name: "Exception"}, creator.Creator{Country: "US"}},
			{campaign.Candidate{Name: "Dear"}, creator.Creator{Price: &creator.Price{Amount: yuan}}},
			{campaign.Candidate{Name: "Quoted", Quotes: []quote.Quote{{Amount: dollars}}}, creator.Creator{Price: &creator.Price{Amount: yuan}}},
		} {
			stored := c.account
			stored.ID, stored.Name, stored.Platform = creator.ID(c.Name), c.Name, "youtube"
			w.AddCreators([]creator.Creator{stored})
			c.Project, c.Creator, c.Number = tooltest.Project, stored.ID, i+1
			w.PutCandidate(c.Candidate)
		}
	})
	a.save(saveBrief, `{"countries":["GB","DE"]}`)

	const narrower = `{"countries":["DE"],"followers":"100k-500k","max_price":"$5000"}`
	small := "3 Small: market is United Kingdom · 60K followers, not 100K–500K · already in round 1"
	equal(t, a.Call("manager", saveBrief, narrower).View.Lines[3:], []string{"⚠ 1 candidate no longer fits (their status stays)", small})
	equal(t, a.Call("manager", saveBrief, `{"countries":["DE"],"preferred":["countries"]}`).View.Lines[1:], nil)

	a.save(saveProject, `{"rates":["1 USD = 7.2 CNY"]}`)
	a.save(saveCustomer, `{"customer":"华为","markup":"20%"}`)
	receipt := a.save(saveBrief, narrower)
	equal(t, receipt.View.Lines[3:], []string{"⚠ 3 candidates no longer fit (their status stays)", small, "6 Dear: priced at $12,000, over $5,000", "7 Quoted: priced at $5,400, over $5,000"})
	equal(t, labels(receipt), []string{"Search the library", "Candidates", "Undo"})
}

func TestUndo(t *testing.T) {
	a := newAgency(t)
	undoOf := func(receipt tools.Result) (tool, args string) {
		call := receipt.View.Offers[len(receipt.View.Offers)-1].Call
		equal(t, call.Shown, false) // the receipt does not show what would come back
		return call.Tool, string(call.Args)
	}
	tool, first := undoOf(a.save(saveBrief, `{"countries":["GB"]}`))
	_, second := undoOf(a.save(saveBrief, `{"countries":["DE"],"goal":"reach"}`))
	a.refuses("manager", tool, first, "is at version 2")
	a.refuses("viewer", tool, second, "viewer")

	shows(t, a.Call("manager", tool, second), "Undo brief version 2 · 华为 / Mate 90 新品推广", "Goal: reach → not set", "Markets: Germany → United Kingdom")
	undone := a.save(tool, second)
	shows(t, undone, "✓ Version 2 undone · now version 3 · 华为 / Mate 90 新品推广", "Goal: not set", "Markets: United Kingdom")
	equal(t, labels(undone), []string{"Search the library"})
	equal(t, a.brief().Brief, campaign.Brief{Countries: []string{"GB"}})
	equal(t, a.Call("manager", getBrief, `{"since":"2"}`).View.Lines[0], "▸ Version 3 · manager · Mar 1 10:00 · undoes version 2")
	a.refuses("manager", tool, second, "is at version 3")
	a.refuses("manager", tool, `{"version":0}`, "no version 0")

	_, fourth := undoOf(a.save(saveBrief, `{"goal":"sales"}`))
	a.Write(func(w *records.Writer) {
		w.PutShortlist(campaign.Shortlist{Project: tooltest.Project, Round: 1, BriefVersion: 4})
	})
	a.refuses("manager", tool, fourth, "Round 1 was confirmed on version 4")
}
