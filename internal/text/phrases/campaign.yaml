role.admin: { zh: "管理员", en: "admin" }
role.manager: { zh: "客户经理", en: "manager" }
role.viewer: { zh: "只读成员", en: "viewer" }
role.client: { zh: "客户", en: "client" }

project.closed:
  zh: "「%s」已结束。要继续，先重新开启这个项目。"
  en: "“%s” is closed. Reopen it first."

range.from: { zh: "%s以上", en: "%s+" }
range.up_to: { zh: "%s以下", en: "up to %s" }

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
brief.budget: { zh: "总预算", en: "Budget" }
brief.max_price: { zh: "单人上限", en: "Cap per creator" }
brief.formats: { zh: "形式", en: "Formats" }
brief.deadline: { zh: "提报截止", en: "Shortlist due" }
brief.notes: { zh: "内部备注", en: "Internal notes" }
brief.price_above_budget:
  zh: "单人上限 %s 高于总预算 %s，请改其中一个。"
  en: "The cap per creator, %s, is above the whole budget of %s. Change one of them."

selection.pending: { zh: "待筛", en: "to review" }
selection.approved: { zh: "内审通过", en: "approved" }
selection.rejected: { zh: "淘汰", en: "rejected" }
selection.maybe: { zh: "待定", en: "maybe" }
selection.shortlisted: { zh: "已入名单", en: "shortlisted" }
pipeline.empty: { zh: "还没有候选", en: "No candidates yet" }
pipeline.count: { zh: "%[2]s %[1]d", en: "%d %s" }

candidate.frozen:
  zh: "%s 已在确认过的第 %d 批里，不能再改。"
  en: "%s is in round %d, which is confirmed and cannot change."
candidate.not_approved:
  zh: "%s 现在是「%s」，内审通过后才能进名单。"
  en: "%s is marked “%s”. Only approved candidates can join a shortlist."
