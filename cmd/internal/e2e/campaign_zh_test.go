package e2e

import (
	"strings"
	"testing"
	"time"

	"daren/internal/fake"
)

const rateCardZH = `星河MCN 1月刊例
达人昵称,主页链接,粉丝数（万）,阅读中位数,内容标签,图文报价,微信
阿柚的咖啡角,https://www.xiaohongshu.com/user/profile/5a0000000000000000000001,12.5,1.8w,咖啡 家居,8000,ayou_cafe01
露营的小满,https://www.xiaohongshu.com/user/profile/5a0000000000000000000002,28,3.2w,露营 咖啡,15000,
栗子在通勤,https://www.xiaohongshu.com/user/profile/5a0000000000000000000003,9.1,-,职场,6000,
老周手冲,https://www.xiaohongshu.com/user/profile/5a0000000000000000000004,65,8w,咖啡,38000,
一颗豆子,https://www.xiaohongshu.com/user/profile/5a0000000000000000000005,1.2,2000,咖啡,800,
`

// A chineseCampaign is one account manager's work for a new client on Feishu: in
// the team's group, their DM and the client's group. Each message takes one model call.
type chineseCampaign struct {
	*mailOffice
	dm, clientGroup string
}

func TestAWholeCampaignInChinese(t *testing.T) {
	t.Parallel()
	withMail(t, []venue{feishuGroup}, func(t *testing.T, o *mailOffice) {
		c := chineseCampaign{o, o.DM(o.users["manager"]), o.AddGroup("岚屿对接群", o.users["admin"], o.users["manager"])}
		o.keepDiary(o.room, c.dm, c.clientGroup, o.DM(o.users["admin"]))
		c.takeTheBrief()
		c.findCreators()
		c.startASecondProject()
		c.quoteAndConfirm()
		c.haveTheClientChoose()
		c.pass(4 * 24 * time.Hour)
		c.makeUpTheNumbers()
		c.deliver()

		c.wantModelCalls(21) // one for each of 20 messages, and a word after the vetting
		lacks(t, strings.Join(c.Received(), "\n"), "ayou_cafe01", "有一步没成功", "xiaohongshu ", "sample")
		for _, post := range c.Posts(c.clientGroup) {
			lacks(t, post.Text, "返", "毛利", "成本", "栗子", "pass")
		}
	})
}

func (c chineseCampaign) sayIn(room, user, words string, steps ...step) fake.Post {
	c.t.Helper()
	return c.send(fake.Message{Room: room, User: c.users[user], Text: words, Mention: room != c.dm}, steps...)
}

func (c chineseCampaign) takeTheBrief() {
	c.say("manager", "Mate 90 到哪了", call("get_project_status", `{"final":true}`))
	c.say("manager", "新客户岚屿，做便携咖啡机的。小红书种草，预算15w左右，找3个左右，5-50w粉，单个2w以内，最好图文。总阅读10w，我们加20个点",
		call("preview_customer_update", `{"customer":"岚屿","markup":"20个点"}`).
			Call("save_project", `{"customer":"岚屿","name":"咖啡机种草"}`).
			Call("save_current_requirements", `{"product":"便携咖啡机","platforms":["小红书"],"categories":["咖啡"],"budget":"15w左右",
				"creator_count":"3个左右","followers":"5-50w","max_price":"2w以内","formats":["图文"],"preferred":["formats"],"kpis":"总阅读10w"}`))

	// Mate 90 is still the focus, but the correction is about the card.
	card := c.say("manager", "打错了，预算是12w", call("save_current_requirements", `{"budget":"12w"}`))
	has(c.t, card.Text, "岚屿 / 咖啡机种草", "总预算　120,000 元", "图文（优先，非必须）")
	has(c.t, c.open("manager", c.click("manager", card, "全部确认"), "搜达人库").Text, "库里没有符合的", "可以发达人表来导入")
}

func (c chineseCampaign) findCreators() {
	upload := c.message("manager", "这是机构给的刊例")
	upload.FileName, upload.FileData = "刊例.csv", []byte(rateCardZH)
	imported := c.click("manager", c.send(upload, call("import_creators", `{}`)), "导入 5 位")
	has(c.t, imported.Text, "刊例 8,000 元", "咖啡、家居", "⚠ 65万粉，要求 5万–50万")
	has(c.t, c.click("manager", imported, "加入候选", 1, 2, 3, 4).Text, "✓ 已加入候选 4 位")

	vetted := c.say("manager", "背调一下", call("vet_creators", `{}`), reply("只查了库里的记录。"))
	has(c.t, vetted.Text, "没有扣费", "数据源查不了这些账号")
	if n := strings.Count(vetted.Text, "未查：假粉"); n != 1 {
		c.t.Errorf("what was not checked is said %d times", n)
	}
}

func (c chineseCampaign) startASecondProject() {
	card := c.sayIn(c.dm, "manager", "蓝屿还有个海外的，油管，英国，2万刀",
		call("save_project", `{"customer":"蓝屿","name":"海外推广"}`).
			Call("save_current_requirements", `{"platforms":["油管"],"countries":["英国"],"budget":"2万刀"}`))
	has(c.t, c.click("manager", card, "全部确认").Text, "岚屿 / 海外推广")

	c.enrol(correspondent("BrewHeron", "heron"))
	card = c.sayIn(c.dm, "manager", "BrewHeron 加上，发邮件问个价", call("add_candidates", `{"creators":["BrewHeron"]}`).
		Call("start_outreach", `{"creators":["BrewHeron"],"subject":"A portable coffee maker","text":"Hi {name}, what is your rate for a review?"}`))
	lacks(c.t, card.Text, "就不再跟进") // there are no follow-ups to stop
	c.click("manager", card, "全部确认")
	if c.pass(time.Hour); len(c.mail.Sent()) != 1 {
		c.t.Fatalf("%d mails left, want 1", len(c.mail.Sent()))
	}
}

func (c chineseCampaign) quoteAndConfirm() {
	card := c.say("manager", "小满图文1w5 返20 含税，阿佑8k返20，老周3w8 对客4w2。栗子不接 pass",
		call("record_quotes", `{"quotes":[{"creator":"小满","format":"图文","price":"1w5","rebate":"返20","tax":"含税"},
			{"creator":"阿佑","price":"8k","rebate":"返20"},{"creator":"老周","price":"3w8","client_price":"4w2"}]}`).
			Call("record_creator_review", `{"creators":["栗子"],"decision":"rejected","reason":"不接"}`))
	has(c.t, card.Text, "咖啡机种草", "\n图文 · 报价 15,000 元，返 20%，含税\n净成本 12,000 元，毛利 2,400 元\n对客 14,400 元 · CPM 450 元\n")
	c.click("manager", card, "全部确认")

	card = c.say("manager", "剩下的都过，定第一批", call("record_creator_review", `{"creators":["1","2","4"]}`).Call("confirm_shortlist", `{}`))
	has(c.t, c.click("manager", card, "全部确认").Text, "第 1 批已确认", "合计 64,080 元 / 预算 120,000 元")
}

func (c chineseCampaign) haveTheClientChoose() {
	admin := c.DM(c.users["admin"])
	c.users["client"] = c.AddUser("林经理")
	c.Join(c.clientGroup, c.users["client"])
	c.Share(c.clientGroup)
	c.sayIn(c.clientGroup, "admin", "这个群是岚屿的", call("save_group", `{"customer":"岚屿"}`))
	c.click("admin", c.last(admin), "保存")
	c.click("client", c.sayIn(c.clientGroup, "client", "名单好了吗"), "申请使用")
	has(c.t, c.last(admin).Text, "飞书　")
	c.click("admin", c.last(admin), "岚屿")

	c.click("manager", c.say("manager", "第一批发给客户", call("send_round", `{}`)), "发给客户")
	round := c.Await(c.clientGroup, func(p fake.Post) bool { return len(p.Rows) == 3 })
	has(c.t, c.click("client", round, "勾选的都要", 1, 2).Text, "已选 · 报价 7,680 元", "报价 14,400 元，含税")
	card := c.sayIn(c.clientGroup, "client", "老周太贵了，不要", call("sign_off", `{"creators":["老周"],"decision":"rejected","reason":"太贵"}`))
	has(c.t, c.click("client", card, "保存").Text, "不要（太贵）", "都已回复")
	has(c.t, c.last(c.dm).Text, "客户已回复 3/3")
}

func (c chineseCampaign) makeUpTheNumbers() {
	has(c.t, c.say("manager", "回来了，岚屿小红书那个到哪了", call("get_project_status", `{"final":true}`)).Text, "进展 · 岚屿 / 咖啡机种草")
	card := c.say("manager", "客户说粉丝放宽到1w以上", call("save_current_requirements", `{"followers":"1w以上"}`))
	found := c.open("manager", c.click("manager", card, "保存"), "搜达人库")
	c.click("manager", found, "加入候选", 5)

	card = c.say("manager", "豆子800，过。小满降到1w3，定第二批",
		call("record_quotes", `{"quotes":[{"creator":"豆子","price":"800"},{"creator":"小满","price":"1w3"}]}`).
			Call("record_creator_review", `{"creators":["豆子"]}`).Call("confirm_shortlist", `{"creators":["豆子","小满"]}`))
	lacks(c.t, card.Text, "价格不变")
	has(c.t, c.click("manager", card, "全部确认").Text, "本批合计 13,440 元", "项目合计 21,120 元")
	card = c.say("manager", "客户微信说了，第二批都要", call("record_client_feedback", `{"decision":"approved"}`))
	has(c.t, c.click("manager", card, "保存").Text, "客户反馈已记录")
}

func (c chineseCampaign) deliver() {
	card := c.say("manager", "小满阿柚豆子都定了", call("record_deal", `{"creators":["小满","阿柚","豆子"],"stage":"confirmed"}`))
	has(c.t, c.click("manager", card, "保存").Text, "已定 21,120 元")

	card = c.say("manager", "豆子鸽了。小满和阿柚发了，链接和数据如下", call("record_deal", `{"creators":["豆子"],"stage":"cancelled"}`).
		Call("record_deal", `{"creators":["小满"],"link":"https://xhslink.com/a/abc","figures":"阅读6.2w 赞2000 评论200"}`).
		Call("record_deal", `{"creators":["阿柚"],"link":"https://xhslink.com/a/def","figures":"阅读4.5w 赞1500 评论100"}`))
	c.click("manager", card, "全部确认")
	c.click("manager", c.say("manager", "现在到哪了", call("get_project_status", `{"final":true}`)), "结案")
	has(c.t, c.await("结案报告（内部版） · ").Text, "合计 20,160 元", "107,000", "达标", "毛利 3,360 元")

	card = c.say("manager", "项目结了", call("save_project", `{"closed":true}`))
	has(c.t, c.click("manager", card, "保存").Text, "✓ 项目已结束")
}
