package project_test

import (
	"testing"

	"daren/internal/access"
	"daren/internal/campaign"
	"daren/store"
	"daren/store/records"
	"daren/tools"
	"daren/tools/gate"
	"daren/tools/tooltest"
)

type named struct{ Name string }

func TestNamesResolveAsPeopleTypeThem(t *testing.T) {
	a := newAgency(t)
	a.save(saveProject, `{"aliases":["旗舰机"]}`)
	a.save(saveCustomer, `{"customer":"华为","aliases":["菊厂"]}`)
	a.save(saveProject, `{"customer":"Northpeak Fitness","name":"Smart Kettlebell Launch"}`)

	const mate, kettlebell = "Mate 90 新品推广", "Smart Kettlebell Launch"
	for query, want := range map[string]string{
		"mate90": mate, "ＭＡＴＥ 90": mate, "huawei": mate, "華為": mate, "旗舰机": mate, "华为 / Mate 90 新品推广": mate, "菊厂 mate 90": mate,
		"kettlebel": kettlebell, "smart ketlebell": kettlebell, "northpeak": kettlebell,
	} {
		result := a.Call("viewer", "resolve_project", `{"query":"`+query+`"}`)
		if result.Status != tools.OK || tooltest.Data[struct{ Project named }](t, result, tools.OK).Project.Name != want {
			t.Errorf("project %q: got %s %s, want %s", query, result.Reason, result.Data, want)
		}
	}
	type found struct {
		Customer named
		Projects []string
	}
	for _, query := range []string{"huawei", "華為", "菊厂", "ＨＵＡＷＥＩ"} {
		equal(t, tooltest.Data[found](t, a.Call("viewer", "resolve_customer", `{"query":"`+query+`"}`), tools.OK), found{named{"华为"}, []string{mate}})
	}
	for tool, query := range map[string]string{"resolve_project": "mate 80", "resolve_customer": "小米"} {
		equal(t, a.Call("viewer", tool, `{"query":"`+query+`"}`).Status, tools.Failed) // another number is no typo
	}
}

func TestLookAlikesAreToldApart(t *testing.T) {
	a := newAgency(t)
	a.save(saveProject, `{"customer":"青萝美妆","name":"春季上新种草"}`)
	a.save(saveProject, `{"customer":"星舟游戏","name":"春季上新直播"}`)

	choice := a.Call("manager", saveBrief, `{"project":"春季上新","product":"x"}`)
	equal(t, choice.Status, tools.NeedsChoice)
	equal(t, len(choice.View.Offers), 2)
	for _, offer := range choice.View.Offers {
		equal(t, a.Call("manager", "resolve_project", `{"query":"`+offer.Answer.Text+`"}`).View.Subject, offer.Label)
	}

	again := a.Call("manager", saveProject, `{"customer":"huawei","name":"Mate 90"}`)
	equal(t, again.View.Heading(), "New project · 华为 / Mate 90")
	equal(t, again.View.Notes, []string{"There is already a project called “Mate 90 新品推广”. This adds another."})
	equal(t, a.Call("manager", saveCustomer, `{"customer":"青萝"}`).View.Notes, []string{"There is already a customer called “青萝美妆”. This adds another."})
	equal(t, a.Call("manager", saveProject, `{"customer":"華為","name":"mate90新品推广"}`).Status, tools.OK) // the same one, so nothing changes
	a.refuses("manager", saveCustomer, `{"customer":"青萝美妆","aliases":["华 为"]}`, "already a name of “华为”")
}

func TestCustomerProjectAndBriefShareOneCard(t *testing.T) {
	a := newAgency(t)
	a.inChinese()
	actor := gate.Actor{Member: a.Member("manager"), Scope: access.Scope{Staff: true}}
	step := a.Gate.Step(t.Context(), actor, a.Focus, []gate.Call{
		call(saveCustomer, `{"customer":"声屿","industry":"耳机"}`),
		call(saveProject, `{"customer":"声屿","name":"Air 3 出海"}`),
		call(saveBrief, `{"product":"Air 3","countries":["德国"],"budget":"4万刀"}`),
	})
	equal(t, step.Draft.Proposal.View.Text(), []string{
		"3 项改动 · 声屿 / Air 3 出海",
		"▸ 新客户 · 声屿", "行业　耳机",
		"▸ 新项目", "负责人　manager",
		"▸ 新需求", "产品　Air 3", "市场　德国", "总预算　40,000 美元",
	})

	decision, err := a.Gate.Accept(t.Context(), actor, step.Draft)
	if err == nil {
		err = a.DB.Update(t.Context(), func(tx store.Tx) error { _, err := decision.Commit(tx); return err })
	}
	if err != nil {
		t.Fatal(err)
	}
	status := a.Call("manager", "get_project_status", `{"project":"air3"}`)
	shows(t, status, "进展 · 声屿 / Air 3 出海", "还没有候选", "预算　还没用，剩 40,000 美元")
	equal(t, status.View.Notes[:2], []string{"需求第 1 版 · Air 3", "德国"})
	equal(t, a.brief().Version, 0)
}

func TestOnlyTheOwnerGrantsPower(t *testing.T) {
	a := newAgency(t)
	for _, args := range []string{`{"owner":"manager2"}`, `{"team_add":["manager2"]}`, `{"credit_cap":900}`, `{"closed":true}`} {
		a.refuses("manager2", saveProject, args, "Only the owner, manager,")
	}
	a.refuses("viewer", saveProject, `{"aliases":["M90"]}`, "viewer")
	a.refuses("manager", saveProject, `{"team_add":["viewer"]}`, "cannot be on a project's team")
	a.refuses("manager", saveProject, `{"credit_cap":-1}`, "negative")
	a.refuses("manager", saveProject, `{"project":"mate90","name":"!!"}`, "needs a letter")

	shows(t, a.Call("manager", saveProject, `{"team_add":["manager2"],"credit_cap":200}`),
		"Change project · 华为 / Mate 90 新品推广", "Team: manager2", "Credit cap: 200 credits")
	a.save(saveProject, `{"team_add":["manager2"]}`)
	a.refuses("manager2", saveProject, `{"credit_cap":900}`, "Only the owner")
	equal(t, a.Confirm("admin", saveProject, `{"owner":"manager2"}`).Applied, true)
	equal(t, a.project().Owner, "manager2")
	equal(t, a.project().Team, nil)
}

func TestClosedProjectIsReadOnly(t *testing.T) {
	a := newAgency(t)
	a.save(saveBrief, `{"product":"Mate 90"}`)
	a.save(saveProject, `{"closed":true}`)
	a.refuses("manager", saveBrief, `{"goal":"x"}`, "is closed")
	a.refuses("manager", "undo_brief_change", `{"version":1}`, "is closed")
	a.refuses("manager", saveProject, `{"rates":["1 USD = 7 CNY"]}`, "is closed")

	status := a.Call("manager", "get_project_status", `{}`)
	equal(t, status.View.Notes, []string{"Brief version 1 · Mate 90", "Owner: manager · closed"})
	equal(t, labels(status), []string{"Brief"})
	equal(t, labels(a.Call("manager", "list_projects", `{}`)), nil)
	equal(t, len(a.Call("manager", "list_projects", `{"include_closed":true}`).View.Rows), 1)

	a.save(saveProject, `{"closed":false}`)
	a.save(saveBrief, `{"goal":"x"}`)
}

func TestListPutsOwnProjectsFirst(t *testing.T) {
	a := newAgency(t)
	a.Confirm("manager2", saveProject, `{"customer":"华为","name":"Watch"}`)
	equal(t, labels(a.Call("manager", "list_projects", `{}`)), []string{"华为 / Mate 90 新品推广", "华为 / Watch"})
	equal(t, labels(a.Call("manager2", "list_projects", `{}`)), []string{"华为 / Watch", "华为 / Mate 90 新品推广"})
}

func TestMarkupAndRates(t *testing.T) {
	a := newAgency(t)
	shows(t, a.save(saveCustomer, `{"customer":"huawei","markup":"12.5个点"}`), "✓ Customer saved · 华为", "Markup: 12.5%")
	a.refuses("manager", saveCustomer, `{"customer":"华为","markup":"2万"}`, "as a percentage")

	a.save(saveProject, `{"rates":["1 USD = 7.2 CNY","100日元兑4.8元"]}`)
	shows(t, a.Call("manager", saveProject, `{"rates":["7.1元=1美元"]}`), "Change project · 华为 / Mate 90 新品推广",
		"Exchange rates: 1 USD = 7.2 CNY, 100 JPY = 4.8 CNY → 100 JPY = 4.8 CNY, 7.1 CNY = 1 USD")
	a.refuses("manager", saveProject, `{"rates":["7.2"]}`, "as an exchange rate")

	a.Read(func(r *records.Reader) {
		customer, _ := r.Customer(tooltest.Customer)
		equal(t, customer.Markup, "12.5")
	})
	seen := tooltest.Data[struct{ Customer campaign.Customer }](t, a.inClientRoom(tooltest.Customer, "resolve_customer", `{"query":"华为"}`), tools.OK)
	equal(t, seen.Customer, campaign.Customer{ID: tooltest.Customer, Name: "华为"})

	a.save(saveProject, `{"rates":["none"]}`)
	equal(t, a.project().Rates, nil)
}
