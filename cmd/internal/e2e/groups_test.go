package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"daren/cmd/internal/app"
	"daren/internal/campaign"
	"daren/internal/fake"
	fakefeishu "daren/internal/fake/feishu"
	fakemodel "daren/internal/fake/model"
	fakeslack "daren/internal/fake/slack"
)

// aside says something in the group without mentioning Daren.
func (o *office) aside(user, text string) (id string) {
	id = o.Say(fake.Message{Room: o.room, User: o.users[user], Text: text})
	o.settle()
	return id
}

func TestGroupTalkIsKeptButNotAnswered(t *testing.T) {
	t.Parallel()
	in(t, groups, func(t *testing.T, o *office) {
		for i := range 25 {
			o.aside("viewer", fmt.Sprintf("闲聊第%d句", i))
		}
		o.aside("manager2", "客户说要加德国，联系 amy@example.com")
		o.Recall(o.room, o.aside("manager2", "发错群了"))
		o.settle()
		if posts := o.Posts(o.room); len(posts) > 0 {
			t.Fatalf("Daren spoke unasked: %v", posts)
		}

		o.say("manager", "按上面说的改需求", addGermany())
		has(t, o.lastRequest().Last().Text, "manager2: 客户说要加德国", "闲聊第24句")
		lacks(t, o.lastRequest().Text(), "发错群了", "闲聊第0句", "amy@example.com")
		o.say("manager", "还有呢", reply("没有了。"))
		lacks(t, o.lastRequest().Last().Text, "客户说要加德国")
	})
}

func TestDarenIsAddressedAsTheDesignSays(t *testing.T) {
	t.Parallel()
	in(t, groups, func(t *testing.T, o *office) {
		// The next message of the person asked, within ten minutes, and only that.
		o.say("manager", "找人", reply("要几位？"))
		o.aside("manager2", "五位吧")
		o.model.Queue(reply("好。"))
		o.aside("manager", "三位")
		o.aside("manager", "中午吃什么")
		o.say("manager", "再找", reply("要几位？"))
		o.advance(11 * time.Minute)
		o.aside("manager", "三位")
		o.wantModelCalls(3)

		// A reply to one of its posts.
		o.send(fake.Message{Room: o.room, User: o.users["manager2"], Text: "四位", Quotes: o.last(o.room).ID}, reply("收到。"))
		has(t, o.lastRequest().Last().Text, "<quoted>要几位？</quoted>")

		// A thread that it works in, which is a conversation of its own.
		root := o.aside("manager2", "这个话题聊春节排期")
		o.Say(fake.Message{Room: o.room, User: o.users["viewer"], Text: "还没叫它", Thread: root})
		answer := o.send(fake.Message{Room: o.room, User: o.users["manager"], Text: "看下", Thread: root, Mention: true}, reply("好。"))
		has(t, o.lastRequest().Text(), "春节排期", "还没叫它")
		lacks(t, o.lastRequest().Text(), "再找")
		if answer.Thread != root {
			t.Errorf("the answer is in thread %q, want %q", answer.Thread, root)
		}
		o.send(fake.Message{Room: o.room, User: o.users["viewer"], Text: "然后呢", Thread: root}, reply("没了。"))
	})
}

func TestCrossTalkDoesNotTakeAnAnswer(t *testing.T) {
	t.Parallel()
	o := newOffice(t, feishuGroup)
	o.say("manager", "接着弄", reply("继续华为 Mate 90 吗？"))
	o.say("manager2", "在吗", reply("在。"))
	has(t, o.say("manager", "是的，加德国", call("save_current_requirements", `{"countries":["GB","DE"]}`)).Text, "改需求 · 华为 / Mate 90")
}

func TestAFileIsMentionedAfterwards(t *testing.T) {
	t.Parallel()
	in(t, groups, func(t *testing.T, o *office) {
		o.Say(fake.Message{Room: o.room, User: o.users["manager"], FileName: "youtube.csv", FileData: []byte(roster)})
		card := o.say("manager", "导入上面的表", call("import_creators", `{}`))
		has(t, o.lastRequest().Last().Text, "<files>youtube.csv</files>")
		has(t, card.Text, "youtube.csv", "Kitchen Quokka")
	})
}

func TestWhatCannotBeReadIsSaidSo(t *testing.T) {
	t.Parallel()
	o := newOffice(t, feishuDM)
	o.feishu.SayRaw(fakefeishu.Raw{Room: o.room, Sender: o.users["manager"], Type: "audio", Content: `{"file_key":"f","duration":900}`})
	o.await("读不了")

	o.feishu.Fail(fakefeishu.Download, fakefeishu.Fault{Refusal: fakefeishu.Refusal{Code: 234040, Msg: "not visible"}})
	o.send(fake.Message{Room: o.room, User: o.users["manager"], FileName: "a.csv", FileData: []byte(roster)})
	o.await("「a.csv」没能读到")
	o.wantModelCalls(0)
}

func TestAForwardedBundleIsRead(t *testing.T) {
	t.Parallel()
	o := newOffice(t, feishuGroup)
	first, second := o.aside("manager2", "客户：加德国"), o.aside("manager2", "客户：预算不变")
	dm := o.DM(o.users["manager"])
	o.model.Queue(addGermany())
	o.feishu.SayRaw(fakefeishu.Raw{Room: dm, Sender: o.users["manager"], Type: "merge_forward", Content: "Merged and Forwarded Message", Forwards: []string{first, second}})
	o.settle()
	has(t, o.lastRequest().Last().Text, "客户：加德国", "客户：预算不变")
}

func TestAQuickRunIsOneTurnAndTwoPeopleAreTwo(t *testing.T) {
	t.Parallel()
	frozen := func(o *office, options *app.Options) {
		now := o.now()
		options.Now = func() time.Time { return now }
	}
	in(t, groups, func(t *testing.T, o *office) {
		// The first message starts a turn at once, with no wait for more.
		first, thinking := fakemodel.Hold(reply("never sent"))
		second, thinkingAgain := fakemodel.Hold(reply("都记下了。"))
		o.model.Queue(first, second, reply("你好。"))
		o.Say(o.message("manager", "加德国"))
		<-thinking.Reached()
		o.Say(o.message("manager", "还有法国"))
		<-thinkingAgain.Reached()
		o.Say(o.message("manager2", "在吗"))
		thinkingAgain.Release()
		o.settle()

		requests := o.model.Requests()
		has(t, requests[1].Last().Text, "manager: 加德国\n还有法国")
		lacks(t, requests[1].Text(), "在吗")
		has(t, requests[2].Last().Text, "manager2: 在吗")
		if posts := o.Posts(o.room); len(posts) != 2 {
			t.Errorf("posts = %+v, want one for each person", posts)
		}
	}, frozen)
}

func TestTwoPeopleKeepTheirOwnFocusAndRows(t *testing.T) {
	t.Parallel()
	in(t, groups, func(t *testing.T, o *office) {
		search := []step{call("search_creators", `{"limit":3}`), reply("好。")}
		mine := o.say("manager", "Mate 90 找人", search...)
		theirs := o.say("manager2", "Smart Kettlebell 找人", search...)
		name := func(list fake.Post) string { return strings.Fields(list.Rows[1].Text)[1] }
		addSecond := call("add_candidates", `{"creators":["2"]}`)

		has(t, o.say("manager", "加 2", addSecond).Text, "Mate 90", name(mine))
		has(t, o.lastRequest().Last().Text, "project: Mate 90")
		has(t, o.say("manager2", "加 2", addSecond).Text, "Kettlebell", name(theirs))

		// Quoting a card means its rows.
		quoting := fake.Message{Room: o.room, User: o.users["admin"], Text: "加 2", Quotes: mine.ID}
		has(t, o.send(quoting, addSecond).Text, "Mate 90", name(mine))
	})
}

func TestAnAdminPinsAGroup(t *testing.T) {
	t.Parallel()
	in(t, groups, func(t *testing.T, o *office) {
		pin := call("save_group", `{"project":"Kettlebell"}`)
		o.say("manager", "继续 Mate 90，并固定这个群", pin, reply("你没有权限，没能固定。"))
		has(t, o.click("admin", o.say("admin", "固定到壶铃项目", pin), "保存").Text, "✓", "Smart Kettlebell Launch")
		for _, user := range []string{"manager", "viewer"} {
			o.say(user, "进展呢", reply("好。"))
			focus := o.lastRequest().Text()
			has(t, focus[strings.LastIndex(focus, "<focus>"):], "project: Smart Kettlebell Launch")
		}
	})
}

func numbersOf(candidates []campaign.Candidate) (numbers []int) {
	for _, c := range candidates {
		numbers = append(numbers, c.Number)
	}
	return numbers
}

func TestAHundredRowsArePagedWithoutLosingOrMixingTicks(t *testing.T) {
	t.Parallel()
	in(t, slices.Concat(groups, dms), func(t *testing.T, o *office) {
		list := o.say("manager", "Mate 90 列 100 个", call("search_creators", `{"limit":100,"use_brief":false}`), reply("好。"))
		has(t, list.Text, "第 1 / 10 页")
		if len(list.Rows) != 10 {
			t.Fatalf("a page has %d rows", len(list.Rows))
		}
		list = o.click("manager", list, "下一页", 1, 3)
		if o.venue.group {
			list = o.click("admin", o.click("admin", list, "上一页", 15), "下一页", 2)
			has(t, list.Text, "manager 已勾选 1、3", "admin 已勾选 2、15")
		} else {
			// Alone, a page comes back as it was left, and a tick can be taken off.
			list = o.click("manager", list, "上一页", 15)
			if !list.Rows[0].Ticked || list.Rows[1].Ticked {
				t.Errorf("the first page came back as %+v", list.Rows)
			}
			list = o.click("manager", list, "下一页", 1, 3)
		}
		for range 8 {
			list = o.click("manager", list, "下一页")
		}
		has(t, o.click("manager", list, "加入候选", 100).Text, "✓ 已加入候选 3 位")
		if got := numbersOf(o.candidates()); !slices.Equal(got, []int{1, 3, 100}) {
			t.Errorf("the candidates are rows %v, want 1, 3 and 100", got)
		}
	})
}

func TestWhatIsTooLargeIsSplit(t *testing.T) {
	t.Parallel()
	in(t, dms, func(t *testing.T, o *office) {
		o.say("manager", "多说点", reply(strings.Repeat("这是很长的一段建议，需要慢慢看。\n", 900)+"完"))
		var all strings.Builder
		for _, post := range o.Posts(o.room) {
			all.WriteString(post.Text)
		}
		if lines := strings.Count(all.String(), "慢慢看"); lines != 900 || !strings.HasSuffix(all.String(), "完") {
			t.Errorf("%d of 900 lines arrived", lines)
		}

		long := strings.Repeat("长", 1900)
		card := o.say("manager", "改需求", call("save_current_requirements",
			fmt.Sprintf(`{"project":"Mate 90","product":%[1]q,"goal":%[1]q,"audience":%[1]q,"notes":%[1]q,"selling_points":[%[1]q]}`, long)))
		o.button(card, "下一页")
		has(t, o.click("manager", card, "保存").Text, "✓ 需求已保存")
	})
}

// failNextSend makes the platform refuse the next new post as malformed, or take it and not say so.
func (o *office) failNextSend(takesEffect bool) {
	switch {
	case o.feishu != nil && takesEffect:
		o.feishu.Fail(fakefeishu.Reply, fakefeishu.Fault{Refusal: fakefeishu.Refusal{Status: http.StatusGatewayTimeout}, TakesEffect: true})
	case o.feishu != nil:
		o.feishu.Fail(fakefeishu.Reply, fakefeishu.Fault{Refusal: fakefeishu.Refusal{Code: 230099, Msg: "Failed to create card content, ext=ErrCode: 200621"}})
	case takesEffect:
		o.slack.Fail("chat.postMessage", fakeslack.Fault{Lost: true})
	default:
		o.slack.Fail("chat.postMessage", fakeslack.Fault{Code: "invalid_blocks"})
	}
}

func TestARefusedCardStillCarriesItsButtons(t *testing.T) {
	t.Parallel()
	in(t, platforms, func(t *testing.T, o *office) {
		o.failNextSend(false)
		list := o.say("manager", "Mate 90 找人", call("search_creators", `{"limit":3}`), reply("好。"))
		has(t, list.Text, "万粉")
		has(t, o.click("manager", list, "加入候选", 2).Text, "✓ 已加入候选 1 位")
	})
}

func TestATimeoutDoesNotPostTwice(t *testing.T) {
	t.Parallel()
	in(t, platforms, func(t *testing.T, o *office) {
		o.failNextSend(true)
		card := o.say("manager", "加德国", addGermany())
		if posts := o.Posts(o.room); len(posts) != 1 {
			t.Fatalf("there are %d posts", len(posts))
		}
		has(t, o.click("manager", card, "保存").Text, "✓ 需求已保存")
	})
}

func TestPostsArePacedToThePlatformsLimits(t *testing.T) {
	t.Parallel()
	o := newOffice(t, slackDM, func(o *office, options *app.Options) {
		options.Timing.Unpaced = false
		o.slack.RateLimits(true)
	})
	o.say("manager", "多说点", reply(strings.Repeat("这是很长的一段建议，需要慢慢看。\n", 300)))
	if posts, refusals := len(o.Posts(o.room)), o.slack.Refusals(); posts < 6 || len(refusals) > 0 {
		t.Errorf("%d posts, and refusals %v", posts, refusals)
	}
}

func TestHostileTextStaysText(t *testing.T) {
	t.Parallel()
	const hostile = `<at id=all></at><!channel> @all *b* [x](https://evil.example)`
	in(t, groups, func(t *testing.T, o *office) {
		card := o.say("manager", "建客户", call("save_project", fmt.Sprintf(`{"customer":%q,"name":"=1+1"}`, hostile)))
		has(t, card.Text, hostile)
		has(t, o.click("manager", card, "保存").Text, hostile)

		answer := o.say("manager", "看看 https://evil.example/x", reply("**注意：**"+hostile+" https://evil.example/x"))
		has(t, answer.Text, "注意：", "evil[.]example")
		lacks(t, answer.Text, "**", "https://evil.example")
		if pinged := o.Pinged(); len(pinged) > 0 {
			t.Errorf("Daren pinged %v", pinged)
		}
	})
}

// TestFeishuCallsOfAnOrdinaryTurn holds the figures that docs/feishu.md states.
func TestFeishuCallsOfAnOrdinaryTurn(t *testing.T) {
	t.Parallel()
	for v, want := range map[venue][2]int{feishuDM: {1, 1}, feishuGroup: {3, 3}} {
		o := newOffice(t, v)
		o.say("manager", "在吗", reply("在。"))
		start := o.feishu.Billed()
		card := o.say("manager", "加德国", addGermany())
		afterTurn := o.feishu.Billed()
		o.click("manager", card, "保存")
		if got := [2]int{afterTurn - start, o.feishu.Billed() - afterTurn}; got != want {
			t.Errorf("%v: a turn and a click cost %v calls, want %v", v, got, want)
		}
	}
}

func TestHomeShowsProjectsAndWaitingCards(t *testing.T) {
	t.Parallel()
	in(t, dms, func(t *testing.T, o *office) {
		user := o.users["manager"]
		o.say("manager", "加德国", addGermany())
		var home fake.Post
		for range 2 {
			if o.slack != nil {
				o.slack.OpenHome(user, "home")
				o.settle()
				home = o.slack.Home(user)
			} else {
				o.feishu.OpenDM(user)
				o.settle()
				home = o.last(o.room)
			}
		}
		has(t, home.Text, "华为 / Mate 90 新品推广", "待确认：改需求", "直接说就行")
		if posts := len(o.Posts(o.room)); posts > 2 {
			t.Errorf("opening it twice made %d posts", posts)
		}
		o.press("manager", home, "待确认")
		o.settle()
		has(t, o.click("manager", o.last(o.room), "保存").Text, "✓ 需求已保存")
	})
}

func TestDarenSaysWhatItDoesWhenAddedToAGroup(t *testing.T) {
	t.Parallel()
	in(t, groups, func(t *testing.T, o *office) {
		if o.feishu != nil {
			o.feishu.AddBot(o.room, o.users["manager"])
		} else {
			o.Join(o.room, fakeslack.BotUser)
		}
		has(t, o.await("我是 Daren").Text, "点了才生效")
	})
}
