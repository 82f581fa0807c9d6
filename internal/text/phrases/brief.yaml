brief.undecided: { zh: "未定", en: "not set" }
brief.product: { zh: "产品", en: "Product" }
brief.product_info: { zh: "产品信息", en: "Product details" }
brief.selling_points: { zh: "卖点", en: "Selling points" }
brief.competitors: { zh: "竞品", en: "Competitors" }
brief.goal: { zh: "目标", en: "Goal" }
brief.kpis: { zh: "KPI", en: "KPIs" }
brief.platforms: { zh: "平台", en: "Platforms" }
brief.countries: { zh: "市场", en: "Markets" }
brief.languages: { zh: "语言", en: "Languages" }
brief.audience: { zh: "受众", en: "Audience" }
brief.categories: { zh: "类目", en: "Categories" }
brief.followers: { zh: "粉丝", en: "Followers" }
brief.min_views: { zh: "均播下限", en: "Least average views" }
brief.min_engagement: { zh: "互动率下限", en: "Least engagement" }
brief.creator_count: { zh: "达人数", en: "Creators wanted" }
brief.tiers: { zh: "量级配比", en: "Tier mix" }
brief.references: { zh: "对标账号", en: "Reference accounts" }
brief.budget: { zh: "总预算", en: "Budget" }
brief.max_price: { zh: "单人上限", en: "Cap per creator" }
brief.payment: { zh: "付款", en: "Payment" }
brief.formats: { zh: "形式", en: "Formats" }
brief.content: { zh: "内容要求", en: "Content rules" }
brief.rights: { zh: "授权排竞", en: "Rights" }
brief.deadline: { zh: "提报截止", en: "Shortlist due" }
brief.schedule: { zh: "排期", en: "Schedule" }
brief.preferred: { zh: "%s（优先，非必须）", en: "%s (preferred)" }
brief.notes: { zh: "内部备注", en: "Internal notes" }
brief.price_above_budget:
  zh: "单人上限 %s 高于总预算 %s，请改其中一个。"
  en: "The cap per creator, %s, is above the whole budget of %s. Change one of them."

brief.none: { zh: "还没有需求", en: "No brief yet" }
brief.version: { zh: "需求第 %d 版", en: "Brief version %d" }
brief.create: { zh: "新需求", en: "New brief" }
brief.change: { zh: "改需求", en: "Change brief" }
brief.saved: { zh: "需求已保存 · 第 %d 版", en: "Brief saved · version %d" }
brief.follower_range: { zh: "粉丝 %s", en: "%s followers" }
brief.currency_assumed: { zh: "币种按需求里的金额推的，不对直接说", en: "The currency follows the rest of the brief. Say so if that is wrong." }
brief.yuan_assumed: { zh: "国内平台按人民币算，不对直接说", en: "A mainland platform means yuan. Say so if that is wrong." }
brief.bad_country: { zh: "不认识「%s」这个国家或地区，请用两位代码，如 DE。", en: "“%s” is not a country or region that I know. Use a two-letter code, such as DE." }
brief.bad_language: { zh: "不认识「%s」这种语言，请用代码，如 de。", en: "“%s” is not a language that I know. Use a code, such as de." }
brief.bad_range: { zh: "看不懂范围「%s」。可以写 10-50w、10万以上。", en: "I can't read “%s” as a range. Write it like 100k-500k or 100k+." }
brief.bad_count: { zh: "看不懂数量「%s」。", en: "I can't read “%s” as a count." }
brief.bad_date: { zh: "「%s」不是日期，请写成 2027-03-15 这样。", en: "“%s” is not a date. Write it like 2027-03-15." }
brief.bad_tiers:
  zh: "看不懂量级配比「%s」。可以写 头部1 腰部5 尾部10。"
  en: "I can't read “%s” as a tier mix. Write it like 1 mega, 5 mid, 10 micro."
brief.bad_preference: { zh: "需求里没有「%s」这一项，不能标为优先。", en: "A brief has no field “%s” to mark as preferred." }

brief.misfits: { zh: "⚠ %d 位候选不再符合（状态不变）", en: "⚠ %d candidates no longer fit (their status stays)", one: "⚠ %d candidate no longer fits (their status stays)" }
brief.misfits_more: { zh: "还有 %d 位", en: "and %d more" }
brief.misfit: { zh: "%d %s　%s", en: "%d %s: %s" }
brief.misfit.in_round: { zh: "已在第 %d 批", en: "already in round %d" }
brief.misfit.platform: { zh: "平台是 %s", en: "on %s" }
brief.misfit.country: { zh: "市场是%s", en: "market is %s" }
brief.misfit.language: { zh: "语言是%s", en: "language is %s" }
brief.misfit.followers: { zh: "%s粉，要求 %s", en: "%s followers, not %s" }
brief.misfit.views: { zh: "均播 %s，低于 %s", en: "%s average views, under %s" }
brief.misfit.engagement: { zh: "互动率 %s，低于 %s%%", en: "%s engagement, under %s%%" }
brief.misfit.price: { zh: "价格 %s，高于 %s", en: "priced at %s, over %s" }

brief.undo: { zh: "撤销", en: "Undo" }
brief.undo_version: { zh: "撤销需求第 %d 版", en: "Undo brief version %d" }
brief.undone: { zh: "已撤销第 %d 版 · 现为第 %d 版", en: "Version %d undone · now version %d" }
brief.undoes: { zh: "撤销第 %d 版", en: "undoes version %d" }
brief.undo_superseded:
  zh: "需求之后又改过，现在是第 %d 版，不能撤销了。直接说要改成什么就行。"
  en: "The brief has changed since, and is at version %d, so that cannot be undone. Just say what it should be."
brief.undo_judged:
  zh: "第 %d 批已按需求第 %d 版确认，不能撤销了。直接说要改成什么就行。"
  en: "Round %d was confirmed on version %d, so that cannot be undone. Just say what the brief should be."

brief.history: { zh: "改动记录", en: "Changes" }
brief.since_day: { zh: "%s以来的需求改动", en: "Brief changes since %s" }
brief.since_version: { zh: "第 %d 版之后的需求改动", en: "Brief changes after version %d" }
brief.version_short: { zh: "第 %d 版", en: "Version %d" }
brief.unchanged: { zh: "没有改动", en: "Nothing has changed" }
brief.earlier_changes: { zh: "更早的 %d 次改动未列出", en: "%d earlier changes are not listed", one: "%d earlier change is not listed" }
brief.no_version: { zh: "没有第 %d 版，需求现在是第 %d 版。", en: "There is no version %d. The brief is at version %d." }
brief.bad_since:
  zh: "看不懂「%s」。请写日期（2027-03-15）或版本号（2）。"
  en: "I can't read “%s”. Give a date, such as 2027-03-15, or a version, such as 2."
