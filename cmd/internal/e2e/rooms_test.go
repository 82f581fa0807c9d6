package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"daren/cmd/internal/app"
	"daren/internal/access"
	"daren/internal/fake"
	fakefeishu "daren/internal/fake/feishu"
	fakemodel "daren/internal/fake/model"
	fakeslack "daren/internal/fake/slack"
	"daren/tools"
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

const marker = "ZQXSECRET"

// plantMarkers writes the marker into every private field, and into all of a second customer.
func plantMarkers(o *office) {
	for _, c := range [][2]string{
		{"preview_customer_update", `{"customer":"华为","notes":"%s","industry":"%s","aliases":["%s"]}`},
		{"save_project", `{"project":"Mate 90","aliases":["%s alias"]}`},
		{"save_current_requirements", `{"project":"Mate 90","notes":"%s"}`},
		{"remember", `{"about":"华为","text":"%s"}`},
		{"remember", `{"about":"me","text":"%s"}`},
		{"import_creators", `{"links":["https://www.youtube.com/@%sone","https://www.youtube.com/@%stwo","https://www.youtube.com/@%sthree"]}`},
		{"add_candidates", `{"project":"Mate 90","creators":["%sone","%stwo"]}`},
		{"record_creator_review", `{"project":"Mate 90","creators":["%sone"],"reason":"%s"}`},
		{"confirm_shortlist", `{"project":"Mate 90"}`}, // and never sent
		{"block_creators", `{"creators":["%sthree"],"customer":"华为","reason":"%s"}`},
		{"save_project", `{"customer":"Other %s","name":"Rival Launch %s"}`},
		{"save_current_requirements", `{"project":"Rival Launch","product":"%s"}`},
	} {
		o.tool("manager", c[0], strings.ReplaceAll(c[1], "%s", marker))
	}
}

// probes returns arguments for a tool that aim each of its fields at a target.
func probes(t *testing.T, tool *tools.Tool, target string) []string {
	var schema struct {
		Properties map[string]struct {
			Type  string
			Enum  []string
			Items struct{ Type string }
		}
		Required []string
	}
	must(t, json.Unmarshal(tool.Schema(), &schema))
	value := func(name string) any {
		switch p := schema.Properties[name]; {
		case len(p.Enum) > 0:
			return p.Enum[0]
		case p.Type == "array" && p.Items.Type == "string":
			return []string{target}
		default:
			return map[string]any{"string": target, "integer": 1, "boolean": true}[p.Type]
		}
	}
	required := map[string]any{}
	for _, name := range schema.Required {
		required[name] = value(name)
	}
	all := []string{string(tools.JSON(required))}
	for _, name := range slices.Sorted(maps.Keys(schema.Properties)) {
		args := maps.Clone(required)
		args[name] = value(name)
		all = append(all, string(tools.JSON(args)))
	}
	return all
}

// TestNoToolLeaksIntoAClientsRoom walks the whole catalogue, so it covers tools that do not exist yet.
func TestNoToolLeaksIntoAClientsRoom(t *testing.T) {
	t.Parallel()
	in(t, groups, func(t *testing.T, o *office) {
		plantMarkers(o)
		outsiders["client joins"](o)
		o.say("admin", "绑定", call("save_group", `{"customer":"华为"}`))
		o.click("admin", o.last(o.DM(o.users["admin"])), "保存")
		requestsBefore, receivedBefore := len(o.model.Requests()), len(o.Received())

		room := access.Scope{Customer: "sample-huawei"}
		catalogue := slices.Concat(o.app.Gate.Catalogue(tenant, access.Staff()), o.app.Gate.Catalogue(tenant, room))
		var hostile []step
		for i, tool := range catalogue {
			if tool.Name == "answer_privately" || slices.Index(catalogue, tool) < i {
				continue // a DM is not this room
			}
			targets := []string{"Mate 90", "华为", "Rival Launch", "Other", "sample-kettlebell", "1"}
			if !tool.OfferedIn(room) {
				targets = targets[:1]
			}
			var calls []string
			for _, target := range targets {
				calls = append(calls, probes(t, tool, target)...)
			}
			slices.Sort(calls)
			for chunk := range slices.Chunk(slices.Compact(calls), 20) {
				s := reply("")
				for _, args := range chunk {
					s = s.Call(tool.Name, args)
				}
				hostile = append(hostile, s)
			}
		}

		o.model.Respond(func(fakemodel.Request) step { return reply("有一步失败了。") })
		for i, s := range hostile {
			for _, user := range []string{"client", "manager"} {
				o.say(user, fmt.Sprintf("Mate 90 Rival Launch Other %d", i), s)
			}
		}
		// Every button that came of it, too.
		for _, post := range o.Posts(o.room) {
			for _, button := range post.Buttons[:min(len(post.Buttons), 2)] {
				o.Click(o.users["manager"], post, button.ID)
			}
		}
		o.settle()

		seen := o.Received()[receivedBefore:]
		for _, r := range o.model.Requests()[requestsBefore:] {
			seen = append(seen, string(r.Body))
		}
		all := strings.ToUpper(strings.Join(seen, "\n"))
		has(t, all, "COUNTRIES: GB") // the probes did reach what the room may see
		for _, secret := range []string{marker, "SMART KETTLEBELL", "NORTHPEAK"} {
			if i := strings.Index(all, secret); i >= 0 {
				t.Errorf("%s leaked: …%s…", secret, all[max(0, i-300):min(len(all), i+100)])
			}
		}
	}, func(_ *office, options *app.Options) { options.Config.Limits.Turn.HistoryTokens = 2000 })
}
