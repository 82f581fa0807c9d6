brief.undecided: { zh: "未定", en: "not set" }
brief.product: { zh: "产品", en: "Product" }
brief.selling_points: { zh: "卖点", en: "Selling points" }
brief.competitors: { zh: "竞品", en: "Competitors" }
brief.goal: { zh: "目标", en: "Goal" }
brief.platforms: { zh: "平台", en: "Platforms" }
brief.countries: { zh: "市场", en: "Markets" }
brief.languages: { zh: "语言", en: "Languages" }
brief.audience: { zh: "受众", en: "Audience" }
brief.categories: { zh: "类目", en: "Categories" }
brief.followers: { zh: "粉丝", en: "Followers" }
brief.min_views: { zh: "均播下限", en: "Least average views" }
brief.creator_count: { zh: "达人数", en: "Creators wanted" }
brief.tiers: { zh: "量级配比", en: "Tier mix" }
brief.budget: { zh: "总预算", en: "Budget" }
brief.max_price: { zh: "单人上限", en: "Cap per creator" }
brief.formats: { zh: "形式", en: "Formats" }
brief.deadline: { zh: "提报截止", en: "Shortlist due" }
brief.notes: { zh: "内部备注", en: "Internal notes" }
brief.price_above_budget:
  zh: "单人上限 %s 高于总预算 %s，请改其中一个。"
  en: "The cap per creator, %s, is above the whole budget of %s. Change one of them."

brief.none: { zh: "还没有需求", en: "No brief yet" }
brief.version: { zh: "需求第 %d 版", en: "Brief version %d" }
brief.change: { zh: "改需求", en: "Change brief" }
brief.saved: { zh: "需求已保存 · 第 %d 版", en: "Brief saved · version %d" }
brief.follower_range: { zh: "粉丝 %s", en: "%s followers" }
brief.currency_assumed: { zh: "币种按需求里的金额推的，不对直接说", en: "The currency follows the rest of the brief. Say so if that is wrong." }
brief.bad_country: { zh: "不认识「%s」这个国家或地区，请用两位代码，如 DE。", en: "“%s” is not a country or region that I know. Use a two-letter code, such as DE." }
brief.bad_language: { zh: "不认识「%s」这种语言，请用代码，如 de。", en: "“%s” is not a language that I know. Use a code, such as de." }
brief.bad_range: { zh: "看不懂范围「%s」。可以写 10-50w、10万以上。", en: "I can't read “%s” as a range. Write it like 100k-500k or 100k+." }
brief.bad_count: { zh: "看不懂数量「%s」。", en: "I can't read “%s” as a count." }
brief.bad_date: { zh: "「%s」不是日期，请写成 2027-03-15 这样。", en: "“%s” is not a date. Write it like 2027-03-15." }
brief.bad_tiers:
  zh: "看不懂量级配比「%s」。可以写 头部1 腰部5 尾部10。"
  en: "I can't read “%s” as a tier mix. Write it like 1 mega, 5 mid, 10 micro."
