round.title: { zh: "第 %d 批", en: "Round %d" }
round.answered: { zh: "第 %d 批 · 客户已回复 %d/%d", en: "Round %d · the client has answered %d of %d" }
round.none: { zh: "还没有确认过的名单。", en: "There is no confirmed round yet." }
round.no_such: { zh: "没有第 %d 批。", en: "There is no round %d." }
round.sent_on: { zh: "%s发给客户", en: "sent on %s" }
round.own_total: { zh: "本批%s", en: "This round: %s" }
round.whole_total: { zh: "项目%s", en: "All chosen: %s" }
round.asks_again: { zh: "⚠ 原为「%s」，要请客户重选", en: "⚠ was “%s”; the client must decide again" }
round.replaces_price: { zh: "代替第 %d 批的价格", en: "replaces the price in round %d" }
round.see_later: { zh: "新价格见第 %d 批", en: "round %d has a newer price" }
round.decide_by: { zh: "请在%s前勾选，或填好表格发回", en: "Tick rows or send the sheet back, by %s" }
round.change_by: { zh: "都已回复，%s前还可以改", en: "All answered. You can change them until %s" }
round.reopen: { zh: "撤销第 %d 批", en: "Take back round %d" }
round.reopened: { zh: "第 %d 批已撤销，内审和报价都还在", en: "Round %d taken back; reviews and quotes stay" }
round.client_has_it: { zh: "客户已经拿到第 %d 批，不能撤销了。", en: "The client already has round %d, so it cannot be taken back." }
round.not_last: { zh: "第 %d 批之后还有别的批次，不能撤销了。", en: "A later round follows round %d, so it cannot be taken back." }
round.card_replaced: { zh: "第 %d 批有新的卡片了，请在新卡上选。", en: "Round %d has a newer card. Please use that one." }
round.card_expired:
  zh: "第 %d 批发出已超过 %d 天。请让客户经理重新发一次。"
  en: "Round %d was sent over %d days ago. Please ask your account manager to send it again."

round.refigured:
  zh: "本批确认后，YouTube 数据已更新或移除；价格没有变"
  en: "YouTube's figures have been renewed or removed since this round was confirmed. Prices have not changed."
send.title: { zh: "把第 %d 批发给客户", en: "Send round %d to the client" }
send.to: { zh: "发到%[2]s的 %[1]d 个客户群", en: "To %[2]s, in %[1]d channels", one: "To %[2]s, in %[1]d channel" }
send.what: { zh: "客户会看到以下内容和客户版表格", en: "They get what follows, and the client's copy of the sheet" }
send.language: { zh: "按客户的语言，用%s发", en: "In %s, which is their language" }
send.confirm: { zh: "发给客户", en: "Send to the client" }
send.done: { zh: "第 %d 批已发往客户群", en: "Round %d is on its way to the client" }
send.expired: { zh: "⚠ 报价已过期：%s", en: "⚠ Quote expired: %s" }
send.requoted: { zh: "⚠ 有新报价，但本批仍是旧价：%s", en: "⚠ Quoted again since, but at the old price here: %s" }
send.brief_changed: { zh: "⚠ 确认之后需求改到了第 %d 版", en: "⚠ The brief has since moved to version %d" }
send.replaces: { zh: "之前发的那张卡会失效", en: "The card that they have now will stop working" }
send.no_room:
  zh: "%s还没有可用的客户群。请管理员在群里绑定，或导出客户版自己发，再把反馈告诉我。"
  en: "No channel is linked to %s for this project yet. An admin can link one. Or export the client's copy, send it yourself, and tell me what they say."

verdict.title: { zh: "客户反馈", en: "Client's feedback" }
verdict.recorded: { zh: "客户反馈已记录", en: "Client's feedback saved" }
verdict.received: { zh: "第 %d 批的反馈已收到", en: "Feedback on round %d received" }
verdict.relayed: { zh: "%s（转述）", en: "%s (relayed)" }
verdict.relayed_with_reason: { zh: "%s（%s，转述）", en: "%s (%s; relayed)" }
verdict.reasons_kept: { zh: "理由不会在客户群显示", en: "The client's channel is not shown the reasons" }
verdict.own_yes: { zh: "已选", en: "approved" }
verdict.own_no: { zh: "不要", en: "declined" }
verdict.own_backup: { zh: "备选", en: "backup" }
verdict.own_relayed: { zh: "%s（客户经理代记）", en: "%s (noted by your account manager)" }
verdict.all_answered: { zh: "这一批客户都已回复。要改的话，请说是哪几位。", en: "That round is all answered. To change a verdict, name the creators." }
verdict.clients_only:
  zh: "这里只有客户本人能选。要替客户记，请在内部群或私聊里告诉我。"
  en: "Only the client can decide here. To relay their word, tell me in an internal channel or a DM."
verdict.needs_decision: { zh: "这几位是要、不要还是备选？", en: "Say whether they are approved, rejected or backups." }
verdict.not_in_a_round: { zh: "提报过的名单里没有「%s」。", en: "No round has “%s”." }
verdict.other_round: { zh: "%s 以第 %d 批为准，请在那一批上选。", en: "%s is to be decided on round %d." }
verdict.no_sheet: { zh: "请说是哪几位，或把填好的表发来。", en: "Name the creators, or send the sheet with feedback filled in." }
verdict.not_our_sheet: { zh: "这个文件里没有「客户反馈」一列，不像是提报表。", en: "That file has no “Your feedback” column, so it is not a round's sheet." }
verdict.sheet_blank: { zh: "表里的「客户反馈」一列还是空的。", en: "The sheet's “Your feedback” column is still empty." }
verdict.none_read: { zh: "表里没有读得懂的反馈。%s", en: "I could read no verdict in that sheet. %s" }
verdict.some_unread: { zh: "⚠ %d 行没有记录", en: "⚠ %d rows were not recorded", one: "⚠ %d row was not recorded" }
verdict.row_unread: { zh: "表格第 %d 行 %s：%s", en: "Line %d, %s: %s" }
verdict.row_unknown: { zh: "不在现有的批次里", en: "not in any present round" }
verdict.row_unclear: { zh: "「%s」看不出要不要", en: "“%s” is not a yes, a no or a backup" }
verdict.row_repeated: { zh: "和上面的行重复", en: "repeats a line above" }

button.round: { zh: "看第 %d 批", en: "Round %d" }
button.export_client: { zh: "导出客户版", en: "Export client copy" }
button.export_internal: { zh: "导出内部版", en: "Export internal copy" }
button.send: { zh: "发客户群确认", en: "Send for sign-off" }
button.find_more: { zh: "补号", en: "Find more" }
button.send_again: { zh: "重新发给客户", en: "Send again" }
button.client_wants: { zh: "勾选的客户要", en: "Client wants ticked" }
button.client_passes: { zh: "勾选的客户不要", en: "Client rejects ticked" }
button.want_ticked: { zh: "勾选的都要", en: "Approve ticked" }
button.pass_ticked: { zh: "勾选的不要", en: "Reject ticked" }
button.back_up_ticked: { zh: "勾选的作备选", en: "Keep ticked as backups" }

export.client_title: { zh: "第%d批提报表", en: "Shortlist, round %d" }
export.internal_title: { zh: "候选（内部版）", en: "Candidates (internal)" }
export.internal_round_title: { zh: "第%d批（内部版）", en: "Round %d (internal)" }
export.confidential: { zh: "含成本和毛利，勿发客户", en: "Has costs and margins: not for the client" }
export.staff_only: { zh: "这里只能导出客户版。", en: "Only the client's copy can be exported here." }
export.counted: { zh: "入选的 %d 位：%s", en: "The %d chosen: %s" }
export.some_unknown: { zh: "%s（另有 %d 位未知）", en: "%s (%d more unknown)" }
export.method:
  zh: "CPM 以均播代替曝光，CPE 按平均点赞加评论；各平台互动率算法不同，不宜跨平台比较；「—」表示未知。"
  en: "CPM uses average views for impressions, and CPE average likes plus comments. Engagement rates differ in formula between platforms. “—” is unknown."
export.how_to_answer:
  zh: "请在黄色两列填写（要 / 不要 / 备选，以及原因）后发回。可以排序，请保留「编号」一列。"
  en: "Please fill in the two yellow columns (Yes, No or Backup, and why) and send this back. Sort as you like, but keep the Key column."
export.open: { zh: "打开", en: "Open" }
export.estimate: { zh: "预估价", en: "estimate" }
export.yes: { zh: "要", en: "Yes" }
export.no: { zh: "不要", en: "No" }
export.backup: { zh: "备选", en: "Backup" }

column.number: { zh: "序号", en: "No." }
column.name: { zh: "昵称", en: "Name" }
column.platform: { zh: "平台", en: "Platform" }
column.handle: { zh: "账号", en: "Account" }
column.link: { zh: "主页", en: "Profile" }
column.market: { zh: "地区", en: "Market" }
column.categories: { zh: "内容标签", en: "Categories" }
column.tier: { zh: "量级", en: "Tier" }
column.followers: { zh: "粉丝量", en: "Followers" }
column.views: { zh: "均播", en: "Average views" }
column.engagement: { zh: "互动率", en: "Engagement" }
column.as_of: { zh: "数据日期", en: "Figures as of" }
column.format: { zh: "合作形式", en: "Format" }
column.price: { zh: "报价", en: "Price" }
column.currency: { zh: "币种", en: "Currency" }
column.basis: { zh: "价格说明", en: "Price basis" }
column.cpm: { zh: "预估 CPM", en: "Est. CPM" }
column.cpe: { zh: "预估 CPE", en: "Est. CPE" }
column.dates: { zh: "档期", en: "Availability" }
column.why: { zh: "推荐理由", en: "Why we recommend them" }
column.feedback: { zh: "客户反馈", en: "Your feedback" }
column.comment: { zh: "备注", en: "Comments" }
column.key: { zh: "编号", en: "Key" }
column.quote: { zh: "达人报价", en: "Creator's quote" }
column.net_cost: { zh: "净成本", en: "Net cost" }
column.cost_currency: { zh: "成本币种", en: "Cost currency" }
column.margin: { zh: "毛利", en: "Margin" }
column.other_quotes: { zh: "其他报价", en: "Other quotes" }
column.state: { zh: "状态与理由", en: "State and reason" }
