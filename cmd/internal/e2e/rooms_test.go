package e2e

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"daren/internal/fake"
	fakefeishu "daren/internal/fake/feishu"
	fakemodel "daren/internal/fake/model"
	fakeslack "daren/internal/fake/slack"
)

func TestAStrangerCanOnlyAskForAccess(t *testing.T) {
	t.Parallel()
	in(t, dms, func(t *testing.T, o *office) {
		refusal := o.say("stranger", "继续 Mate 90")
		o.wantModelCalls(0)
		lacks(t, refusal.Text, "华为")
		o.click("stranger", refusal, "申请使用")
		o.click("stranger", refusal, "申请使用")

		requests := o.Posts(o.DM(o.users["admin"]))
		if len(requests) != 1 {
			t.Fatalf("the admin got %d requests", len(requests))
		}
		has(t, o.click("admin", requests[0], "加为只读成员").Text, "✓ 成员已保存 · stranger")
		has(t, o.last(refusal.Room).Text, "你现在是只读成员")
		o.say("stranger", "继续 Mate 90", reply("好。"))
		has(t, o.lastRequest().Last().Text, "stranger (viewer)", "project: Mate 90")
	})
}

func TestMembersAreManagedInChat(t *testing.T) {
	t.Parallel()
	in(t, dms, func(t *testing.T, o *office) {
		confirm := func(user, args string) {
			t.Helper()
			has(t, o.click(user, o.say(user, "改成员", call("save_member", args)), "保存").Text, "✓")
		}
		confirm("admin", `{"member":"小王","new":true,"role":"viewer"}`)
		confirm("admin", fmt.Sprintf(`{"member":"小王","role":"manager",%q:%q}`, o.venue.surface, o.users["stranger"]))
		confirm("stranger", `{"language":"en","time_zone":"Europe/London"}`)
		has(t, o.say("stranger", "加德国", addGermany()).Text, "Change brief")

		// Linked, they are one person on every surface.
		terminal := &terminal{t: t}
		terminal.connect(context.WithoutCancel(t.Context()), o.app, tenant)
		o.model.Queue(reply("OK."))
		terminal.Say(fake.Message{User: "小王", Text: "继续"})
		has(t, o.lastRequest().Last().Text, "project: Mate 90")

		defer o.unchanged()()
		for user, args := range map[string]string{
			"stranger": `{"role":"admin"}`,
			"viewer":   `{"member":"小王","language":"zh"}`,
			"admin":    `{"member":"manager","remove":true}`, // the config lists them
		} {
			o.say(user, "改成员", call("save_member", args), reply("没能改，失败了。"))
			has(t, o.lastRequest().Last().Text, "ERROR:")
		}
	})
}

// outsiders are the ways in which a group stops being the agency's own.
var outsiders = map[string]func(*office){
	"shared": func(o *office) { o.Share(o.room) },
	"client joins": func(o *office) {
		o.users["client"] = o.AddUser("client")
		o.tool("admin", "save_member", fmt.Sprintf(`{"member":"client","new":true,"role":"client","customer":"华为",%q:%q}`, o.venue.surface, o.users["client"]))
		o.Join(o.room, o.users["client"])
	},
	"audience unknown": func(o *office) {
		for range 20 {
			if o.feishu != nil {
				o.feishu.Fail(fakefeishu.Members, fakefeishu.Fault{Refusal: fakefeishu.Refusal{Code: 99991672, Msg: "no scope"}})
			} else {
				o.slack.Fail("conversations.info", fakeslack.Fault{Code: "missing_scope"})
			}
		}
	},
}

func (o *office) roomText() string {
	var all []string
	for _, post := range o.Posts(o.room) {
		all = append(all, post.Text)
	}
	return strings.Join(all, "\n")
}

func TestARoomWithOutsidersGetsNothing(t *testing.T) {
	t.Parallel()
	for name, widen := range outsiders {
		t.Run(name, func(t *testing.T) {
			in(t, groups, func(t *testing.T, o *office) {
				// It widens while the model is thinking, so only the check before delivery can notice.
				held, gate := fakemodel.Hold(addGermany())
				o.model.Queue(held)
				o.Say(o.message("manager", "加德国"))
				<-gate.Reached()
				widen(o)
				gate.Release()
				dm := o.DM(o.users["manager"])
				card := o.Await(dm, func(p fake.Post) bool { return len(p.Buttons) > 0 })
				has(t, o.click("manager", card, "保存").Text, "✓ 需求已保存")

				has(t, o.say("manager", "Mate 90 预算多少", reply("40,000 美元。")).Text, "私聊")
				has(t, o.last(dm).Text, "40,000 美元")
				lacks(t, o.roomText(), "Mate 90", "德国", "40,000")
			})
		})
	}
}

func TestAWiderRoomStartsAfresh(t *testing.T) {
	t.Parallel()
	in(t, groups, func(t *testing.T, o *office) {
		card := o.say("manager", "Smart Kettlebell 的毛利很低", call("save_current_requirements", `{"notes":"毛利很低"}`))
		o.aside("manager2", "这句也是内部的")
		outsiders["client joins"](o)
		o.await("不在这里显示")
		lacks(t, o.current(card).Text, "毛利")

		nothingYet := o.unchanged()
		o.click("manager", card, "保存")
		has(t, o.say("client", "进展如何").Text, "绑定")
		nothingYet()

		o.say("admin", "把这个群绑定到华为", call("save_group", `{"customer":"华为"}`))
		o.click("admin", o.last(o.DM(o.users["admin"])), "保存")
		o.say("manager", "接着说", reply("好。"))
		lacks(t, o.lastRequest().Text(), "毛利", "内部的", "Kettlebell")
		has(t, o.say("client", "Mate 90 投哪里", reply("英国。")).Text, "英国。")
		has(t, o.lastRequest().Last().Text, "countries: GB")

		// Only what is said in a group can set it up, and never straight from one customer to another.
		rebind := call("save_group", `{"customer":"青萝"}`)
		dm := fake.Message{Room: o.DM(o.users["admin"]), User: o.users["admin"], Text: "青萝的群也绑一下"}
		o.send(dm, rebind, reply("没能绑定。"))
		has(t, o.lastRequest().Last().Text, "ERROR: 请在要设置的那个群里")
		o.say("admin", "改绑青萝", call("answer_privately", `{}`), rebind, reply("没能绑定。"))
		has(t, o.lastRequest().Last().Text, "请先解绑")

		// Staff who ask for more are answered by DM.
		o.say("manager", "候选有谁", call("answer_privately", `{}`), reply("还没有候选。"))
		has(t, o.last(o.DM(o.users["manager"])).Text, "还没有候选")
		lacks(t, o.roomText(), "还没有候选")

		// Another customer's person closes the room again.
		rival := o.AddUser("rival")
		o.tool("admin", "save_member", fmt.Sprintf(`{"member":"rival","new":true,"role":"client","customer":"青萝",%q:%q}`, o.venue.surface, rival))
		o.Join(o.room, rival)
		has(t, o.say("client", "Mate 90 投哪里").Text, "绑定")
	})
}
