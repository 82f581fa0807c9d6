search.bad_limit: { zh: "limit 要在 1 到 %d 之间。", en: "limit must be from 1 to %d." }
search.bad_views: { zh: "均播「%s」不是一个数。可以写 5万 或 50k。", en: "min_views “%s” is not a number such as 50k." }
search.bad_filter:
  zh: "没有「%s」这个筛选。可用：platform、categories、countries、languages、followers、min_views、min_engagement、max_price。"
  en: "There is no filter “%s”. The filters are platform, categories, countries, languages, followers, min_views, min_engagement and max_price."

search.filter.query: { zh: "“%s”", en: "“%s”" }
search.filter.followers: { zh: "粉丝 %s", en: "%s followers" }
search.filter.views: { zh: "均播 ≥ %s", en: "avg views ≥ %s" }
search.filter.engagement: { zh: "互动率 ≥ %s%%", en: "engagement ≥ %s%%" }
search.filter.price: { zh: "刊例 ≤ %s", en: "rate card ≤ %s" }
search.like: { zh: "类似 %s", en: "like %s" }
search.one_off: { zh: "%s（仅本次）", en: "%s (this search only)" }
search.no_filters: { zh: "不限条件", en: "no filters" }

search.found: { zh: "找到 %d 位", en: "Found %d creators", one: "Found %d creator" }
search.found_top: { zh: "找到 %d 位，列出前 %d 位", en: "Found %d creators, showing the top %d" }
search.found_none: { zh: "库里没有符合的", en: "Nobody in the library fits" }
search.left_out: { zh: "另有 %d 位%s，已排除", en: "%d more left out: %s" }
search.cause.blocked: { zh: "在黑名单", en: "on the agency's block list" }
search.cause.blocked_for_customer: { zh: "在客户黑名单", en: "on the customer's block list" }
search.cause.rejected: { zh: "在本项目被淘汰过", en: "rejected for this project" }
search.cause.candidate: { zh: "已是候选", en: "already in this project" }
search.unsure: { zh: "另有 %d 位国家或粉丝数未知，未列出", en: "%d more not listed: country or followers unknown" }
search.views: { zh: "均播 %s", en: "%s avg views" }
search.rate_card: { zh: "刊例 %s", en: "rate card %s" }
search.why.named: { zh: "名称一致", en: "exact match" }
search.why.sound: { zh: "读音相同", en: "sounds the same" }
search.why.name: { zh: "名称含关键词", en: "name matches" }
search.why.filters: { zh: "符合筛选条件", en: "fits the filters" }
search.why.size: { zh: "按粉丝量排序", en: "ranked by followers" }
search.why.same_tier: { zh: "量级相同", en: "same tier" }
search.add_ticked: { zh: "把勾选的加入候选", en: "Add ticked" }
search.more_like: { zh: "找相似的", en: "More like this" }
search.opted_out: { zh: "已退订，不能再联系", en: "Has asked not to be contacted" }
search.past_quote: { zh: "报价 %s", en: "quoted %s" }
search.no_projects: { zh: "还没进过任何项目", en: "Not yet in any project" }

search.named_excluded: { zh: "%s %s，未列出", en: "%s is not listed: %s" }
search.named_hidden: { zh: "库里有 %s（%s），但不符合：%s", en: "%s (%s) is in the library, but does not fit: %s" }
search.unfiltered: { zh: "不限条件再搜", en: "Search without filters" }
search.library_empty: { zh: "达人库还是空的", en: "The library is still empty" }
search.emptied_by: { zh: "卡在「%s」：去掉它有 %d 位", en: "Emptied by %s: without it, %d fit" }
search.emptied_at: { zh: "筛到「%s」就没有人了", en: "Nobody is left after %s" }
search.drop_filter: { zh: "去掉「%s」", en: "Drop %s" }
search.try_provider: { zh: "用%s搜（付费）", en: "Try %s (paid)" }
search.next_provider: { zh: "可以用%s付费搜索", en: "A paid search is possible with %s" }
search.next_sheet_for: { zh: "外部搜不了「%s」，可以发达人表来导入", en: "No provider covers %s. Send a sheet of creators to import" }
search.next_sheet: { zh: "可以发一张达人表来导入", en: "Send a sheet of creators to import" }

search.not_covered:
  zh: "%s不覆盖「%s」。可以发一张达人表来导入。"
  en: "This source (%s) does not cover %s. Send a sheet of creators to import."
search.paid: { zh: "付费搜索", en: "Paid search" }
search.at_most: { zh: "最多 %d 位", en: "Up to %d creators", one: "Up to %d creator" }
search.keywords: { zh: "关键词 %s", en: "Keywords: %s" }
search.cost: { zh: "最多花 %s（每位 %s）", en: "Costs up to %s (%s each)" }
search.cost_no_credits: { zh: "用掉 %s，不花点数", en: "Uses %s and no credits" }
search.have: { zh: "前 %d 位已经买过，不再收费", en: "The first %d are already bought, and cost nothing" }
search.masked:
  zh: "结果不带名字和链接，解锁每位另需 %s"
  en: "Names are masked; unlocking a name and link costs another %s"
search.masked_unpriced:
  zh: "结果不带名字和链接，解锁另外收费"
  en: "Names are masked; unlocking a name and link costs extra"
search.confirm_paid: { zh: "搜索，最多 %s", en: "Search, up to %s" }
search.confirm_rationed: { zh: "确认，用掉 %s", en: "Use %s" }
search.searching: { zh: "正在搜索…", en: "Searching…" }
search.bought: { zh: "已搜索 · 返回 %d 位 · 实扣 %s", en: "Searched · %d returned · %s charged" }
search.cached: { zh: "搜过的结果 · 不再收费", en: "Searched before · no charge" }
search.from_provider: { zh: "%s %s", en: "From %s, %s" }
search.provider_found_none: { zh: "没有符合的。可以换个关键词，或放宽条件", en: "Nobody fits. Try other keywords, or wider filters" }
search.unlock_ticked: { zh: "解锁勾选的（付费）", en: "Unlock the ticked (paid)" }
search.more_rows: { zh: "再找 %d 位", en: "Find %d more" }
search.no_result: { zh: "没拿到结果", en: "No result" }
search.again: { zh: "再搜一次，最多再花 %s", en: "Search again, for up to %s more" }
search.sample_provider: { zh: "示例数据源", en: "sample provider" }

block.agency_list: { zh: "全公司黑名单", en: "the agency's block list" }
block.customers_list: { zh: "%s的黑名单", en: "%s's block list" }
block.title: { zh: "加入黑名单", en: "Block" }
block.done: { zh: "已加入黑名单", en: "Blocked" }
block.lift: { zh: "移出黑名单", en: "Unblock" }
block.lifted: { zh: "已移出黑名单", en: "Unblocked" }
block.free: { zh: "已移出", en: "off this list" }
block.count: { zh: "黑名单 %d 位", en: "%d blocked" }
block.first_shown: { zh: "只列出前 %d 位", en: "Showing the first %d" }
block.refused_agency:
  zh: "%s 在全公司黑名单里，要先移出。"
  en: "%s is on the agency's block list, and must be unblocked first."
block.refused_customer:
  zh: "%s 在这个客户的黑名单里，要先移出。"
  en: "%s is on this customer's block list, and must be unblocked first."
