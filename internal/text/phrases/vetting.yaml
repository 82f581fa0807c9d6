vet.title: { zh: "背调", en: "Vetting" }
vet.title_unmask: { zh: "解锁资料", en: "Unlocking" }
vet.title_contacts: { zh: "查联系方式", en: "Contact lookup" }
vet.nobody: { zh: "没有可查的达人。请点名，或先加入候选。", en: "There is nobody to look up. Name creators, or add candidates first." }

vet.count: { zh: "%d 位", en: "%d creators", one: "%d creator" }
vet.price: { zh: "%s %s ×%d", en: "%s %s ×%d" }
vet.cost: { zh: "最多花 %s", en: "Costs up to %s" }
vet.confirm: { zh: "%s，最多 %s", en: "%s: start, up to %s" }
vet.confirm_free: { zh: "开始，不花点数", en: "Start, at no cost" }
vet.unsold: { zh: "%s 不提供或没有标价：%s", en: "%s has no price for: %s" }
vet.skip_blocked: { zh: "%s，不花钱查", en: "%s, so nothing is bought" }
vet.skip_unknown: { zh: "%s查不了：平台不覆盖或缺主页链接", en: "%s cannot look this up: another platform, or no link" }
vet.skip_stored: { zh: "已有数据，不再收费", en: "already known, at no cost" }

vet.running: { zh: "正在%s… %d/%d", en: "%s… %d of %d" }
vet.so_far: { zh: "已扣 %s，最多 %s", en: "%s so far, of up to %s" }
vet.waiting: { zh: "数据源限流，稍等后自动继续", en: "Waiting for the provider's rate limit" }
vet.in_doubt: { zh: "结果未知：%s", en: "In doubt: %s" }

vet.done: { zh: "%s完成", en: "%s done" }
vet.stopped: { zh: "%s已停止", en: "%s stopped" }
vet.partly: { zh: "%s只完成一部分", en: "%s partly done" }
vet.failed: { zh: "%s没做成", en: "%s failed" }
vet.again: { zh: "补查剩下的", en: "Price what is missing" }
vet.still_masked: { zh: "未解锁", en: "not read, and still masked" }
vet.no_email: { zh: "数据源没有邮箱（%s查）", en: "the provider had no email on %s" }
vet.email_not_read: { zh: "邮箱未查", en: "email not looked up" }

vet.clear: { zh: "未见风险", en: "no risk found" }
vet.incomplete: { zh: "信息不足", en: "too little data" }
vet.risky: { zh: "有风险", en: "has risks" }
vet.unfit: { zh: "不建议", en: "not advised" }
vet.tally: { zh: "%[2]s %[1]d 位", en: "%[2]s: %[1]d" }

vet.check.block_lists: { zh: "黑名单", en: "block lists" }
vet.check.fake_followers: { zh: "假粉", en: "fake followers" }
vet.check.audience_fit: { zh: "受众", en: "audience fit" }
vet.check.competitors: { zh: "竞品", en: "competitors" }
vet.check.activity: { zh: "活跃度", en: "activity" }
vet.check.disputes: { zh: "纠纷", en: "disputes" }
vet.check.colleagues: { zh: "撞单", en: "colleagues" }

vet.why.authentic: { zh: "真粉 %d%%", en: "%d%% real followers" }
vet.why.in_market: { zh: "目标市场受众 %d%%", en: "%d%% of the audience in the target market" }
vet.why.rival: { zh: "接过竞品 %s（时间未知）", en: "sponsored by the competitor %s (date unknown)" }
vet.why.no_rival: { zh: "%d 个已知品牌里无竞品", en: "no competitor among %d known sponsors", one: "%d known sponsor, no competitor" }
vet.why.no_posts: { zh: "没有公开作品", en: "no public posts" }
vet.why.paused: { zh: "%d 天没更新", en: "no post for %d days" }
vet.why.few_posts: { zh: "近 90 天只发 %d 条", en: "only %d posts in 90 days", one: "only %d post in 90 days" }
vet.why.active: { zh: "更新正常", en: "posts regularly" }
vet.why.disputes: { zh: "有纠纷记录：%s", en: "disputes on record: %s" }
vet.why.in_contact: { zh: "%s 已为「%s」联系过（%s）", en: "%s contacted them for %s on %s" }
vet.opted_out: { zh: "已退订", en: "on the do-not-contact list" }
vet.why.colleague: { zh: "%s 的「%s」也在跟", en: "%s also has them in %s" }

vet.not_checked: { zh: "未查：%s", en: "not checked: %s" }
vet.estimate: { zh: "估价 %s（非报价）", en: "estimated fee %s (not a quote)" }
vet.read_on: { zh: "%s · 最早查于 %s", en: "From %s, read on or after %s" }
vet.not_covered: { zh: "数据源查不了这些账号，只查了库里的记录", en: "No provider covers these accounts, so only the agency's own records were checked" }
vet.no_source: { zh: "没用上数据源，只查了库里的记录", en: "No provider's data: only the agency's own records were checked" }
vet.not_in_brief: { zh: "需求里没写%s，所以没查", en: "Not in the brief, so not checked: %s" }
vet.colleagues_limit: { zh: "撞单只查了登记过的名单和建联", en: "Overlap with colleagues: only recorded lists and outreach were checked" }
