package e2e

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"daren/cmd/internal/app"
	"daren/internal/campaign"
	"daren/store/records"
)

const roster = `youtuber name,channel name,Category,Subscribers,Audience Country,avg views
kitchenquokka,Kitchen Quokka,Education,12.1M,India,323.7K
stargazerowl,Stargazer Owl,Science & Technology,31.5M,United States,2.4M
solderfox,Solder Fox,Science & Technology,14.2M,United States,1.1M
gizmoyak,Gizmo Yak,Science & Technology,11M,India,N/A
`

// TestMainJob takes a sheet to a confirmed shortlist. DAREN_TEST_SHEET names a
// real YouTube list to use in place of the small one here.
func TestMainJob(t *testing.T) {
	t.Parallel()
	name, sheet := cmp.Or(os.Getenv("DAREN_TEST_SHEET"), "youtube.csv"), []byte(roster)
	if name != "youtube.csv" {
		var err error
		sheet, err = os.ReadFile(name)
		must(t, err)
	}
	in(t, everywhere, func(t *testing.T, o *office) {
		upload := o.message("manager", "把这个表导入达人库")
		upload.FileName, upload.FileData = filepath.Base(name), sheet
		nothingYet := o.unchanged()
		card := o.send(upload, call("import_creators", `{}`))
		has(t, card.Text, "YouTube")
		nothingYet()
		has(t, o.click("manager", card, "导入").Text, "✓")

		o.say("manager", "继续华为 Mate 90 那个项目", reply("好的，需求是英国的数码号。"))
		has(t, o.lastRequest().Last().Text, "project: Mate 90 新品推广", "countries: GB")

		nothingYet = o.unchanged()
		card = o.say("manager", "市场改成美国和印度，粉丝一千万以上",
			call("save_current_requirements", `{"countries":["US","IN"],"followers":"1000万以上"}`))
		has(t, card.Text, "改需求 · 华为 / Mate 90 新品推广", "英国 → 美国、印度", "5万–100万 → 1000万以上")
		nothingYet()
		has(t, o.click("manager", card, "保存").Text, "✓ 需求已保存 · 第 2 版", "美国、印度")

		list := o.say("manager", "找几个合适的", call("search_creators", `{"limit":3}`), reply("都是科技类的头部。"))
		has(t, list.Text, "都是科技类的头部。")
		added := o.click("manager", list, "加入候选", 1, 2, 3)
		has(t, added.Text, "✓ 已加入候选 3 位")

		nothingYet = o.unchanged()
		card = o.say("manager", "1、2过，3 pass 数据差",
			call("record_creator_review", `{"creators":[1,2],"decision":"approved"}`).
				Call("record_creator_review", `{"creators":["3"],"decision":"rejected","reason":"数据差"}`))
		has(t, card.Text, "待筛 → 内审通过", "待筛 → 淘汰（数据差）")
		nothingYet()
		reviewed := o.click("manager", card, "确认")
		has(t, reviewed.Text, "✓ 内审已记录")
		has(t, o.click("manager", reviewed, "确认第 1 批").Text, "✓ 第 1 批已确认", "需求第 2 版")

		o.wantModelCalls(6)
		candidates := o.candidates()
		o.read(func(r *records.Reader) {
			rounds := r.Shortlists(mate90)
			if len(rounds) != 1 || rounds[0].BriefVersion != 2 || len(rounds[0].Creators) != 2 {
				t.Errorf("shortlists = %+v, want one of two creators, on brief version 2", rounds)
			}
			for _, c := range candidates {
				if known, _ := r.Creator(c.Creator); known.Followers.Value < 10_000_000 {
					t.Errorf("%s has %d followers, and so did not come from the sheet", c.Name, known.Followers.Value)
				}
			}
		})
		if candidates[0].Round != 1 || candidates[1].Round != 1 || candidates[2].Selection != campaign.Rejected {
			t.Errorf("candidates = %+v", candidates)
		}
		if got := o.applied(); got != 5 {
			t.Errorf("the audit log has %d confirmations, want 5", got)
		}
	})
}

func withoutModel(_ *office, options *app.Options) { options.Config.Model = nil }

func TestButtonsAloneReachAShortlist(t *testing.T) {
	t.Parallel()
	in(t, everywhere, func(t *testing.T, o *office) {
		home := o.say("manager", "继续 Mate 90")
		has(t, home.Text, "OPENAI_MODEL")
		list := o.open("manager", o.open("manager", home, "Mate 90"), "搜达人库")
		reviewed := o.click("manager", o.click("manager", list, "加入候选", 2, 5), "通过勾选的", 2, 5)
		has(t, o.click("manager", reviewed, "确认第 1 批").Text, "✓ 第 1 批已确认")
		if got := o.candidates(); len(got) != 2 || got[0].Number != 2 || got[1].Number != 5 || got[1].Round != 1 {
			t.Errorf("candidates = %+v, want rows 2 and 5 in round 1", got)
		}
	}, withoutModel)
}

func TestAcceptanceCaseTakesOneModelCall(t *testing.T) {
	t.Parallel()
	in(t, everywhere, func(t *testing.T, o *office) {
		o.say("manager", "早，接着弄", reply("我们要继续刚才的华为 Mate 90 新品推广项目吗？"))
		yes := o.message("manager", "是的")
		yes.Mention = false // Daren has just asked
		answer := o.send(yes, reply("好，需求是英国的 YouTube 数码号，粉丝 5万–100万。"))

		o.wantModelCalls(2)
		has(t, o.lastRequest().Last().Text, "project: Mate 90 新品推广", "customer: 华为", "followers: 50000-1000000", "manager: 是的")
		lacks(t, o.lastRequest().Text(), "sample-mate90", "sample-huawei")
		has(t, answer.Text, "粉丝 5万–100万")
	})
}

func TestLookAlikeProjectsGiveAChoice(t *testing.T) {
	t.Parallel()
	const question = "是哪个春季上新？"
	routes := map[string][]step{
		"in words":           {reply(question)},
		"by ask_user":        {call("ask_user", `{"question":"`+question+`","needs":"project"}`)},
		"after the resolver": {call("resolve_project", `{"query":"春季上新"}`), reply(question)},
	}
	for name, steps := range routes {
		t.Run(name, func(t *testing.T) {
			in(t, platforms, func(t *testing.T, o *office) {
				choice := o.say("manager", "继续春季上新那个项目", steps...)
				has(t, choice.Text, question, "青萝精华水", "星舟远航 2")
				if len(choice.Buttons) != 2 {
					t.Fatalf("buttons = %v, want one for each project", choice.Buttons)
				}
				o.model.Queue(reply("好的。"))
				if answered := o.click("manager", choice, "春季上新直播"); len(answered.Buttons) > 0 {
					t.Errorf("an answered question still has %v", answered.Buttons)
				}
				has(t, o.lastRequest().Last().Text, "project: 春季上新直播")
			})
		})
	}
}

func TestAConfirmedWriteTakesOneModelCall(t *testing.T) {
	t.Parallel()
	in(t, everywhere, func(t *testing.T, o *office) {
		card := o.say("manager", "Mate 90 加德国", call("save_current_requirements", `{"countries":["GB","DE"]}`))
		receipt := o.click("manager", card, "保存")

		o.wantModelCalls(1)
		has(t, receipt.Text, "✓ 需求已保存 · 第 2 版", "英国、德国", "manager 确认")
		if posts := o.Posts(o.room); len(posts) != 1 {
			t.Errorf("there are %d posts, want the one card", len(posts))
		}
		if got := o.brief().Countries; !slices.Equal(got, []string{"GB", "DE"}) {
			t.Errorf("countries = %v", got)
		}
	})
}

func TestAPaidSearchShowsItsCostFirst(t *testing.T) {
	t.Parallel()
	in(t, everywhere, func(t *testing.T, o *office) {
		nothingYet := o.unchanged()
		search := call("search_creators", `{"source":"sample","limit":5}`)
		card := o.say("manager", "Mate 90 去外面搜 5 个", search.Call("search_creators", `{"source":"sample","limit":5}`))
		has(t, card.Text, "最多花 5 点", "余额 1,000 点")
		nothingYet()

		receipt := o.click("manager", card, "最多 5 点")
		has(t, receipt.Text, "✓", "实扣 5 点")
		has(t, o.click("manager", receipt, "加入候选", 1).Text, "✓ 已加入候选 1 位")
		o.wantModelCalls(1)
	})
}

func TestWhatIsLeftResumesAfterTheClick(t *testing.T) {
	t.Parallel()
	in(t, everywhere, func(t *testing.T, o *office) {
		card := o.say("manager", "Mate 90 加德国，然后找 3 个",
			call("save_current_requirements", `{"countries":["DE"],"then":"search for 3 creators"}`))
		o.model.Queue(call("search_creators", `{"limit":3}`), reply("这三位都在德国。"))
		list := o.open("manager", card, "保存")

		has(t, o.model.Requests()[1].Last().Text, "需求已保存", "search for 3 creators", "countries: DE")
		if len(list.Rows) != 3 {
			t.Errorf("the resumed turn posted:\n%s", list.Text)
		}
	})
}
