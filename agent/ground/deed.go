package ground

// A deed is a kind of change that a reply may claim and a receipt may prove.
type deed struct {
	claim   *pattern // says that it has been done
	verb    *pattern // the bare word, in a claim
	receipt *pattern // the words of a receipt for it
	status  *pattern // the words of a tool result that shows it done; nil if none can
}

// newDeed takes the Chinese verbs and English past participles that claim a
// deed, other words that its receipt may use, and its statuses.
func newDeed(zh, en, alsoInReceipt string, status *pattern) deed {
	zh, en = `(?:`+zh+`)`, `(?:`+en+`)\b`
	const adverbs = `(?: (?:now|just|already|also|all|both|successfully|(?:gone|went) ahead and))*`
	return deed{
		claim: compile(`(?i)已经?(?:[为帮替给][你您]|成功|全部|都|被|一并|同步)*(?:[把将给向按][^，。；]{1,50}?)?` + zh +
			`|` + zh + `(?:好了|好啦|成功|完成|完毕|完了|了)|` + zh + `[^，。；]{1,12}了(?:$|[，。！\s])` +
			`|\b(?:i|we)(?:['’]ve| have)?` + adverbs + ` ` + en +
			`|(?:\b(?:has|have)` + adverbs + ` been|['’]s been|\b(?:is|are|was|were)|\bit['’]s)` + adverbs + ` ` + en +
			`|(?:^[\s*✓✅•-]*|\b(?:done|ok|okay|all set)[,:!\s—–-]+)` + en +
			`|^[\s*✓✅•-]*(?:\w+ ){1,2}` + en + `(?: successfully)?[.!\s]*$`),
		verb:    compile(`(?i)` + zh + `|\b` + en),
		receipt: compile(`(?i)` + zh + `|\b` + en + `|` + alsoInReceipt),
		status:  status,
	}
}

var deeds = []deed{
	newDeed(`保存|存好|存入|更新|修改|改[成为到好]|调整[为到好]|设[为成置]|记录|录入|记住|改`, `saved|updated|changed|recorded|stored|raised|lowered|increased|reduced|adjusted|set (?:(?:the|its?|their|your) (?:\w+ ){0,3})?to`, `✓|已|ed\b`, nil),
	newDeed(`创建|新建|建好`, `created|set up`, `保存|saved`, nil),
	newDeed(`加入|添加|加进|加到|加上|加好|放[进入]`, `added|shortlisted|now [oi]n the (?:shortlist|list|candidates?)`, `保存|导入|saved|updated|imported`, anyOf(`待筛|内审通过|候选`, `candidates?|pending|to review|maybe|approved|shortlisted|in round`)),
	newDeed(`移除|删除|删掉|移出|撤销`, `removed|deleted|undone`, `保存|淘汰|saved|rejected|forgot`, nil),
	newDeed(`确认|锁定|敲定`, `confirmed|locked|finali[sz]ed`, `定档`, anyOf(`已确认|客户确认|已定档|已入名单`, `confirmed|shortlisted|in round|client.approved`)),
	newDeed(`发送|发出|发给|发过去|发邮件|寄出|提交|提报|建联|联系`, `sent|emailed|mailed|submitted|contacted`, `发信`, anyOf(`已发送|已建联|已提报|已回复`, `sent|submitted|replied|delivered`)),
	newDeed(`导入`, `imported`, `入库`, anyOf(`已导入`, `imported`)),
	newDeed(`导出`, `exported`, `\.xlsx|\.csv`, anyOf(`已导出`, `exported`)),
	newDeed(`通过|批准`, `approved`, `审|review`, anyOf(`内审通过|客户确认`, `approved|shortlisted|in round`)),
	newDeed(`标记?[为成]`, `marked`, `审|review`, anyOf(`通过|待定|淘汰`, `approved|maybe|rejected`)),
	newDeed(`淘汰|拒绝`, `rejected`, `审|review`, anyOf(`淘汰`, `rejected|declined`)),
	newDeed(`拉黑|屏蔽`, `blocked|blacklisted`, `黑名单|block list`, anyOf(`黑名单`, `blocked`)),
}

// things are what a deed is done to. A claim about one is not proved by a receipt for another.
var things = []*pattern{
	theBrief,
	anyOf(`候选`, `candidates?`),
	anyOf(`名单|第\s*\S{1,2}\s*批`, `shortlist|round|batch`),
	anyOf(`邮件|开发信|邀约|封`, `e?mails?|outreach|invitations?`),
	anyOf(`项目`, `project`),
	anyOf(`内审|通过|淘汰|待定|报价|价格`, `review|approved|rejected|quotes?|prices?`),
	anyOf(`偏好`, `preferences?`),
}

var theBrief = anyOf(`需求`, `brief|requirements?`)

// briefField matches the parts of a brief, which a claim may name in its place.
var briefField = anyOf(`预算|市场|粉丝|上限|平台|国家`, `budget|markets?|followers?|cap|platforms?|countries`)
