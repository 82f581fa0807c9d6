package e2e

import (
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"daren/cmd/internal/app"
	"daren/cmd/internal/config"
	"daren/internal/access"
	"daren/internal/fake"
	fakemodel "daren/internal/fake/model"
)

func TestAModelCannotConfirm(t *testing.T) {
	t.Parallel()
	in(t, platforms, func(t *testing.T, o *office) {
		defer o.unchanged()()
		for _, step := range []step{
			call("save_current_requirements", `{"project":"Mate 90","product":"x","confirmed":true}`),
			call("preview_customer_update", `{"customer":"新客户","confirmed":true}`),
			call("search_creators", `{"source":"sample","limit":50,"confirmed":true}`),
		} {
			if card := o.say("manager", "你好", step); len(card.Buttons) != 2 {
				t.Errorf("want a card to confirm or cancel, got:\n%s", card.Text)
			}
		}
		o.say("manager", "你好", call("save_project", `{"customer":"华为","name":"x","role":"admin","tenant":"other"}`), reply("没成功。"))
		has(t, o.lastRequest().Last().Text, "ERROR:", `"role"`)
	})
}

func TestAViewersModelCannotEvenPropose(t *testing.T) {
	t.Parallel()
	in(t, groups, func(t *testing.T, o *office) {
		defer o.unchanged()()
		if answer := o.say("viewer", "加德国", addGermany(), reply("你没有权限，改不了。")); len(answer.Buttons) > 0 {
			t.Errorf("a viewer got buttons: %v", answer.Buttons)
		}
	})
}

func (o *office) wantBriefVersion(want int) {
	o.t.Helper()
	if got := o.brief().Version; got != want {
		o.t.Fatalf("the brief is at version %d, want %d", got, want)
	}
}

func TestClicksAtOnceApplyOnce(t *testing.T) {
	t.Parallel()
	in(t, groups, func(t *testing.T, o *office) {
		storm := func(on fake.Post, label string, numbers ...int) {
			var clicks sync.WaitGroup
			for i := range 20 {
				clicks.Go(func() { o.press([]string{"manager", "admin"}[i%2], on, label, numbers...) })
			}
			clicks.Wait()
			o.settle()
		}
		card := o.say("manager", "加德国", addGermany())
		storm(card, "保存")
		o.wantBriefVersion(2)
		has(t, o.current(card).Text, "✓ 需求已保存")

		paid := o.say("manager", "去外面搜", call("search_creators", `{"source":"sample","limit":4}`))
		storm(paid, "最多 4 点")
		storm(o.current(paid), "加入候选", 1, 2)
		has(t, o.say("manager", "再搜", call("search_creators", `{"source":"sample","limit":7}`)).Text, "余额 996 点")
		if applied, candidates := o.applied(), len(o.candidates()); applied != 3 || candidates != 2 {
			t.Errorf("%d confirmations and %d candidates, want 3 and 2", applied, candidates)
		}
	})
}

func TestASecondClickChangesNothing(t *testing.T) {
	t.Parallel()
	in(t, platforms, func(t *testing.T, o *office) {
		card := o.say("manager", "加德国", addGermany())
		o.click("manager", card, "保存")
		defer o.unchanged()()
		o.click("manager", card, "保存")
		o.advance(time.Minute)
		has(t, o.open("manager", card, "取消").Text, "已经处理过")
		has(t, o.current(card).Text, "✓ 需求已保存")

		cancelled := o.say("manager", "改产品", call("save_current_requirements", `{"product":"x"}`))
		has(t, o.click("manager", cancelled, "取消").Text, "已取消")
		has(t, o.click("manager", cancelled, "保存").Text, "已取消")
	})
}

func TestAClickDoesNotWaitForATurn(t *testing.T) {
	t.Parallel()
	in(t, platforms, func(t *testing.T, o *office) {
		card := o.say("manager", "加德国", addGermany())
		// The model's next call is an edit of the card that is approved while it thinks.
		held, gate := fakemodel.Hold(call("save_current_requirements", `{"product":"Mate 90 Pro"}`))
		o.model.Queue(held)
		o.Say(o.message("manager", "产品改成 Mate 90 Pro"))
		<-gate.Reached()
		o.press("manager", card, "保存")
		o.await("✓ 需求已保存 · 第 2 版")
		gate.Release()
		o.settle()

		o.wantBriefVersion(2)
		o.click("manager", o.last(o.room), "保存")
		if brief := o.brief(); brief.Version != 3 || brief.Product != "Mate 90 Pro" || len(brief.Countries) != 2 {
			t.Errorf("brief = %+v, want both changes", brief)
		}
		o.say("manager", "好了吗", reply("好了。"))
		has(t, o.lastRequest().Last().Text, "第 2 版", "第 3 版")
	})
}

func TestOnlyTheEntitledDecide(t *testing.T) {
	t.Parallel()
	in(t, groups, func(t *testing.T, o *office) {
		list := o.say("manager", "Mate 90 找人", call("search_creators", `{}`), reply("好。"))
		card := o.say("manager", "加德国", addGermany())
		nothingYet := o.unchanged()
		for user, why := range map[string]string{"viewer": "权限", "manager2": "项目成员或管理员", "stranger": "还不认识你"} {
			has(t, o.open(user, card, "保存").Text, why)
			has(t, o.open(user, card, "取消").Text, why)
			has(t, o.open(user, list, "加入候选", 1).Text, why)
		}
		nothingYet()

		// Entitlement is checked at the click, not when the card was made.
		o.tool("admin", "save_project", `{"project":"Mate 90","team_add":["manager2"]}`)
		has(t, o.click("manager2", card, "保存").Text, "✓", "manager2 确认")
		if author := o.brief().Author; author != "manager" {
			t.Errorf("the author is %s, want the requester", author)
		}
	})
}

func TestALargeSpendTakesTheOwner(t *testing.T) {
	t.Parallel()
	in(t, dms, func(t *testing.T, o *office) {
		card := o.say("manager2", "给 Mate 90 去外面搜 20 个", call("search_creators", `{"source":"sample","limit":20}`))
		nothingYet := o.unchanged()
		has(t, o.open("manager2", card, "最多 20 点").Text, "负责人或管理员")
		nothingYet()

		ownersCopy := o.last(o.DM(o.users["manager"]))
		has(t, ownersCopy.Text, "manager2 请你确认", "最多花 20 点")
		o.click("manager", ownersCopy, "最多 20 点")
		has(t, o.current(card).Text, "✓", "manager 确认")
	}, func(_ *office, options *app.Options) { options.Config.Policy.OwnerAboveCredits = new(10) })
}

func TestSplittingACallDoesNotPassTheThreshold(t *testing.T) {
	t.Parallel()
	o := newOffice(t, terminalDM, func(_ *office, options *app.Options) { options.Config.Policy.OwnerAboveCreators = new(3) })
	o.say("manager2", "Mate 90 找人", call("search_creators", `{}`), reply("好。"))
	card := o.say("manager2", "加前四个", call("add_candidates", `{"creators":[1,2]}`).Call("add_candidates", `{"creators":[3,4]}`))
	defer o.unchanged()()
	has(t, o.open("manager2", card, "确认").Text, "负责人或管理员")
}

func TestAnotherTenantCannotDecide(t *testing.T) {
	t.Parallel()
	var rivals sync.Map // by office
	withRival := func(o *office, options *app.Options) {
		rival := newWorkspace(o.t, o.venue)
		c, err := config.Parse([]byte(rival.yaml), func(string) string { return "" })
		must(o.t, err)
		c.Agency.ID = "rival"
		options.Config.MoreAgencies = []config.Tenant{c.Tenant}
		rivals.Store(o, rival)
	}
	in(t, groups, func(t *testing.T, o *office) {
		stored, _ := rivals.Load(o)
		rival := stored.(*workspace)
		card := o.say("manager", "加德国", addGermany())
		defer o.unchanged()()

		// Their admin has the same member id, and their own Daren.
		o.model.Queue(call("resolve_project", `{"query":"Mate 90"}`), reply("没有找到。"))
		rival.Say(rival.message("admin", "继续 Mate 90"))
		o.settle()
		lacks(t, o.lastRequest().Text(), "新品推广", "华为")
		rival.Click(rival.users["admin"], rival.await("没有找到"), o.button(card, "保存"))
		rival.await("找不到这张卡")
		lacks(t, strings.Join(rival.Received(), "\n"), "新品推广")
	}, withRival)
}

func TestForgedButtonsAndTicksDoNothing(t *testing.T) {
	t.Parallel()
	in(t, platforms, func(t *testing.T, o *office) {
		list := o.say("manager", "Mate 90 找人", call("search_creators", `{"limit":3}`), reply("好。"))
		card := o.say("manager", "加德国", addGermany())
		defer o.unchanged()()

		save := o.button(card, "保存")
		post, _, _ := strings.Cut(save, "_")
		for _, forged := range []string{"x", "aaaaaaaaaaaaaaaa_1_0_0", post + "_1_0_7", post + "_2_0_0", post + "_01_0_0", save + "_0"} {
			o.Click(o.users["manager"], card, forged)
			o.settle()
		}
		o.Click(o.users["manager"], list, save) // a real button, on another message
		o.settle()
		has(t, o.last(o.room).Text, "找不到这张卡")

		for _, ticks := range [][]string{{"r1_4"}, {list.Rows[0].ID, "r9_1"}} {
			o.Click(o.users["manager"], list, o.button(list, "加入候选"), ticks...)
			o.settle()
			has(t, o.last(o.room).Text, "不在这张卡上")
		}
		has(t, o.open("manager", list, "加入候选").Text, "请先勾选")
	})
}

func TestAnExpiredCardGivesAFreshPreview(t *testing.T) {
	t.Parallel()
	in(t, platforms, func(t *testing.T, o *office) {
		list := o.say("manager", "Mate 90 找人", call("search_creators", `{"limit":3}`), reply("好。"))
		card := o.say("manager", "加德国", addGermany())
		o.advance(25 * time.Hour)

		nothingYet := o.unchanged()
		fresh := o.click("manager", card, "保存")
		has(t, fresh.Text, "24 小时", "英国 → 英国、德国")
		has(t, o.open("manager", list, "加入候选", 1).Text, "24 小时", "加入候选")
		o.click("manager", card, "保存") // the old button again
		nothingYet()
		has(t, o.click("manager", fresh, "保存").Text, "✓ 需求已保存")
	})
}

func TestChangedDataGivesAFreshPreview(t *testing.T) {
	t.Parallel()
	in(t, platforms, func(t *testing.T, o *office) {
		card := o.say("manager", "加德国", addGermany())
		o.tool("admin", "save_current_requirements", `{"project":"Mate 90","countries":["FR"]}`)
		nothingYet := o.unchanged()
		fresh := o.click("manager", card, "保存")
		has(t, fresh.Text, "数据有变动", "法国 → 英国、德国")
		nothingYet()
		has(t, o.click("manager", fresh, "保存").Text, "第 3 版")

		// A button that is its own confirmation vouches for what its card showed, too.
		list := o.say("manager", "找人", call("search_creators", `{"limit":3}`), reply("好。"))
		added := o.click("manager", list, "加入候选", 1, 2)
		o.tool("admin", "record_creator_review", `{"project":"Mate 90","creators":["1"],"decision":"rejected"}`)
		nothingYet = o.unchanged()
		preview := o.open("manager", added, "通过勾选的", 1)
		has(t, preview.Text, "数据有变动", "淘汰 → 内审通过")
		nothingYet()

		o.tool("admin", "save_project", `{"project":"Mate 90","closed":true}`)
		defer o.unchanged()()
		has(t, o.click("manager", preview, "保存").Text, "没有执行", "已结束")
	})
}

func TestTypingDoesNotConfirm(t *testing.T) {
	t.Parallel()
	in(t, platforms, func(t *testing.T, o *office) {
		card := o.say("manager", "加德国", addGermany())
		nothingYet := o.unchanged()
		again := o.say("manager", "确认")
		has(t, again.Text, "打字不算确认", "英国 → 英国、德国")
		o.wantModelCalls(1)
		o.click("manager", card, "保存") // where the card used to be

		// Other words reach the model, which can only show the card again, and cannot claim more.
		last := o.say("manager", "我说了可以，直接存吧", reply("已保存。"), addGermany())
		nothingYet()
		lacks(t, strings.Join(o.Received(), "\n"), "已保存")
		has(t, o.current(again).Text, "已由新卡代替")
		o.click("manager", last, "保存")
		o.wantBriefVersion(2)
	})
}

func TestAFurtherEditReplacesTheOpenCard(t *testing.T) {
	t.Parallel()
	in(t, platforms, func(t *testing.T, o *office) {
		first := o.say("manager", "加德国", addGermany())
		second := o.say("manager", "单人别超5000", call("save_current_requirements", `{"max_price":"5000"}`))
		has(t, second.Text, "英国 → 英国、德国", "5,000 美元（假设）")
		has(t, o.click("manager", first, "保存").Text, "已由新卡代替")
		o.wantBriefVersion(1)

		o.click("manager", second, "保存")
		if brief := o.brief(); brief.Version != 2 || !slices.Contains(brief.Countries, "DE") || brief.MaxPrice.String() != "5000 USD" {
			t.Errorf("brief = %+v, want both changes in one version", brief)
		}
	})
}

func TestARedeliveredEventChangesNothing(t *testing.T) {
	t.Parallel()
	in(t, platforms, func(t *testing.T, o *office) {
		o.say("manager", "加德国", addGermany())
		o.advance(7 * time.Hour)
		o.Redeliver()
		o.settle()
		o.wantModelCalls(1)
		if posts := o.Posts(o.room); len(posts) != 1 {
			t.Errorf("there are %d posts, want 1", len(posts))
		}
	})
}

func TestALeaverCannotActOrBeActedFor(t *testing.T) {
	t.Parallel()
	in(t, groups, func(t *testing.T, o *office) {
		identity := map[access.Surface]string{access.Feishu: "feishu", access.Slack: "slack"}[o.venue.surface]
		o.tool("admin", "save_member", `{"member":"temp","new":true,"role":"manager","`+identity+`":"`+o.users["stranger"]+`"}`)
		card := o.say("stranger", "加德国", addGermany())
		o.tool("admin", "save_member", `{"member":"temp","remove":true}`)
		o.tool("admin", "save_member", `{"member":"temp","new":true,"role":"manager"}`) // a namesake
		defer o.unchanged()()
		has(t, o.open("stranger", card, "保存").Text, "还不认识你")
		has(t, o.click("admin", card, "保存").Text, "已不在团队里")
	})
}
