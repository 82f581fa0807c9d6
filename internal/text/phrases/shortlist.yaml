shortlist.candidates: { zh: "候选 %d 位", en: "%d candidates", one: "%d candidate" }
shortlist.add: { zh: "加入候选", en: "Add candidates" }
shortlist.add_these: { zh: "加入这 %d 位", en: "Add these %d", one: "Add %d candidate" }
shortlist.added: { zh: "已加入候选 %d 位", en: "Added %d candidates", one: "Added %d candidate" }
shortlist.already_candidates: { zh: "已在候选里：%s", en: "Already in the project: %s" }
shortlist.review: { zh: "内审", en: "Review" }
shortlist.reviewed: { zh: "内审已记录", en: "Review saved" }
shortlist.with_reason: { zh: "%s（%s）", en: "%s (%s)" }
shortlist.in_round: { zh: "入第 %d 批", en: "in round %d" }
shortlist.not_a_candidate: { zh: "%s 还不是这个项目的候选，要先加入。", en: "%s is not a candidate of this project yet. Add them first." }
shortlist.none_approved:
  zh: "还没有内审通过、等着入批的候选。先通过几位再确认。"
  en: "No approved candidate is waiting for a round. Approve some first."
shortlist.confirm: { zh: "确认第 %d 批", en: "Confirm round %d" }
shortlist.confirm_these: { zh: "确认这 %d 位", en: "Confirm these %d", one: "Confirm %d creator" }
shortlist.confirmed: { zh: "第 %d 批已确认", en: "Round %d confirmed" }
shortlist.size: { zh: "共 %d 位", en: "%d creators", one: "%d creator" }
shortlist.next_step: { zh: "第 %d 批待确认：%s", en: "Round %d is ready. %s" }
shortlist.locks: { zh: "确认后按需求第 %d 版锁定，不会发给客户", en: "Confirming locks the round to brief version %d. It is not sent to the client." }
shortlist.locks_without_brief: { zh: "确认后锁定，不会发给客户", en: "Confirming locks the round. It is not sent to the client." }

button.approve_ticked: { zh: "通过勾选的", en: "Approve ticked" }
button.reject_ticked: { zh: "淘汰勾选的", en: "Reject ticked" }
button.confirm_approved: { zh: "确认第 %[2]d 批（通过的 %[1]d 位）", en: "Confirm round %[2]d (%[1]d approved)" }
button.fill: { zh: "按预算选号", en: "Fill to budget" }
button.undo_edit: { zh: "撤销", en: "Undo" }

shortlist.number_taken:
  zh: "候选里的 %s 号是 %s，和刚才列表里的不是同一位。请说名字。"
  en: "Candidate %s is %s, who is not the one on the last list. Say the name."

price.for_client: { zh: "对客 %s", en: "client price %s" }
price.offered: { zh: "报价 %s", en: "price %s" }
price.unknown: { zh: "价格未知", en: "price unknown" }
price.to_be_confirmed: { zh: "价格待确认", en: "price to be confirmed" }
price.net_cost: { zh: "净成本 %s", en: "net cost %s" }
price.margin: { zh: "毛利 %s", en: "margin %s" }
price.cpm: { zh: "CPM %s", en: "CPM %s" }
price.cpm_basis: { zh: "CPM 按均播估算", en: "CPM is on average views" }
price.cpe: { zh: "CPE %s", en: "CPE %s" }
price.expired: { zh: "⚠ 报价已过期（%s）", en: "⚠ quote expired (%s)" }
price.requoted: { zh: "新价 %s，还没入批", en: "new price %s, not yet in a round" }
price.below_cost: { zh: "⚠ 低于成本", en: "⚠ below cost" }
price.over_kpi: { zh: "⚠ %s 超 KPI 上限 %s", en: "⚠ %s over the KPI of %s" }
quotes.no_tax_rate:
  zh: "⚠ 没说税率，成本和毛利都还没算税；告诉我税率即可"
  en: "⚠ No tax rate was given, so cost and margin leave the tax out. Tell me the rate to add it."
price.over_cap: { zh: "⚠ 超单人上限", en: "⚠ over the cap per creator" }

quotes.record: { zh: "记报价", en: "Record quotes" }
quotes.recorded: { zh: "报价已记录", en: "Quotes saved" }
quotes.refused: { zh: "%s：%s", en: "%s: %s" }
quotes.other_format: { zh: "其他形式，不计入合计", en: "another format, not in the total" }
quotes.asked: { zh: "报价 %s", en: "quote %s" }
quotes.was: { zh: "原为 %s", en: "was %s" }
quotes.client_price_as_given: { zh: "对客价按 %s 折算", en: "client price converted from %s" }
quotes.too_many: { zh: "一次给了 %d 条报价，上限是 %d 条。", en: "That is %d quotes, and the limit is %d at a time." }
quotes.too_many_formats: { zh: "每位最多记 %d 种形式的报价。", en: "A creator can have quotes for %d formats at most." }
quotes.currency_assumed: { zh: "没写币种的按平台或预算推的，不对直接说", en: "A missing currency follows the platform or the budget. Say so if that is wrong." }
quotes.no_rate: { zh: "说个汇率就能折算，如「1 美元 = 7.2 元」", en: "To convert, give me a rate, such as 1 GBP = 1.25 USD" }
quotes.no_markup: { zh: "这个客户还没设加价率：设一个，或直接给对客价", en: "This customer has no markup yet. Set one, or give client prices." }
quotes.round_keeps_price:
  zh: "新价进了新一批，才代替第 %d 批的"
  en: "A new price replaces that of round %d only in a new round"

pitch.client_sees: { zh: "客户会看到", en: "the client will read" }
pitch.none: { zh: "不写档期和推荐理由", en: "no dates or pitch" }
pitch.round_keeps_its_own:
  zh: "第 %d 批已锁定，不会带上新的档期和推荐理由；没发出的可以撤销后重新确认"
  en: "Round %d keeps the dates and pitches that it has. If it is unsent, take it back and confirm again."

fill.title: { zh: "按预算选号", en: "Fill to budget" }
fill.approve_these: { zh: "通过这 %d 位", en: "Approve these %d", one: "Approve %d creator" }
fill.done: { zh: "已按预算通过 %d 位", en: "Approved %d within the budget" }
fill.no_budget: { zh: "还没有预算。给一个数，或先写进需求。", en: "There is no budget yet. Give one, or add it to the brief." }
fill.bad_count: { zh: "人数 %d 不对：至少要 %d 位，才放得下各量级。", en: "A count of %d is too few: the tiers need at least %d." }
fill.nobody: { zh: "待筛的候选里，没有人放得进剩下的预算和名额。%s", en: "No undecided candidate fits the money and seats that are left. %s" }
fill.left_out: { zh: "%d 位没参与：%s", en: "%d left out: %s" }
fill.unpriced: { zh: "没有 %s 的对客价", en: "no client price in %s" }
fill.expired: { zh: "报价已过期", en: "quote expired" }
fill.over_cap: { zh: "超单人上限", en: "over the cap per creator" }
fill.blocked: { zh: "在黑名单里", en: "on a block list" }
fill.short: { zh: "还差 %d 位", en: "%d short" }
fill.short_tiers: { zh: "还缺：%s", en: "Still wanted: %s" }

undo_edit.title: { zh: "撤销对候选的改动", en: "Undo a change to candidates" }
undo_edit.done: { zh: "已撤销 %d 位的改动", en: "Undid the change to %d candidates", one: "Undid the change to %d candidate" }
undo_edit.removed: { zh: "移出候选", en: "leaves the project" }
undo_edit.no_quote: { zh: "没有报价", en: "no quote" }
undo_edit.nothing: { zh: "这一步已经撤销过了。", en: "That has already been undone." }
undo_edit.changed_since: { zh: "%s 在这之后又有变动，不能撤销了。", en: "%s has changed since, so this can no longer be undone." }
undo_edit.approached: { zh: "这之后已经开始联系 %s，不能撤销了。", en: "Outreach to %s has begun since, so this can no longer be undone." }
undo_edit.dealt: { zh: "这之后和 %s 的合作有了进展，不能撤销了。", en: "The deal with %s has moved since, so this can no longer be undone." }
