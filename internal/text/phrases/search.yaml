search.bad_limit: { zh: "limit 要在 1 到 %d 之间。", en: "limit must be from 1 to %d." }
search.bad_filter:
  zh: "没有「%s」这个筛选。可用：platform、categories、countries、languages、followers、min_views、max_price。"
  en: "There is no filter “%s”. The filters are platform, categories, countries, languages, followers, min_views and max_price."

search.filter.query: { zh: "“%s”", en: "“%s”" }
search.filter.followers: { zh: "粉丝 %s", en: "followers %s" }
search.filter.views: { zh: "均播 ≥ %s", en: "average views ≥ %s" }
search.filter.price: { zh: "刊例 ≤ %s", en: "price ≤ %s" }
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
search.views: { zh: "均播 %s", en: "%s average views" }
search.why.named: { zh: "名称一致", en: "exact match" }
search.why.sound: { zh: "读音相同", en: "sounds the same" }
search.why.name: { zh: "名称含关键词", en: "name matches" }
search.why.filters: { zh: "符合筛选条件", en: "fits the filters" }
search.why.size: { zh: "按粉丝量排序", en: "ranked by followers" }
search.why.same_tier: { zh: "量级相同", en: "same tier" }
search.add_ticked: { zh: "把勾选的加入候选", en: "Add the ticked as candidates" }
search.more_like: { zh: "找相似的", en: "More like this" }
search.no_projects: { zh: "还没进过任何项目", en: "Not yet in any project" }

search.named_excluded: { zh: "%s %s，未列出", en: "%s is not listed: %s" }
search.named_hidden: { zh: "库里有 %s（%s），但不符合：%s", en: "%s (%s) is in the library, but does not fit: %s" }
search.unfiltered: { zh: "不限条件再搜", en: "Search without filters" }
search.library_empty: { zh: "达人库还是空的", en: "The library is still empty" }
search.emptied_by: { zh: "卡在「%s」：去掉它有 %d 位", en: "Emptied by %s: without it, %d fit" }
search.emptied_at: { zh: "筛到「%s」就没有人了", en: "Nobody is left after %s" }
search.drop_filter: { zh: "去掉「%s」", en: "Drop %s" }
search.try_provider: { zh: "用%s搜（付费）", en: "Try the %s (paid)" }
search.next_provider: { zh: "可以用%s（%s）付费搜索", en: "The %s (source: %s) can search for credits" }
search.next_sheet_for: { zh: "没有数据源覆盖 %s，可以发一张达人表来导入", en: "No provider covers %s. Send a sheet of creators to import" }
search.next_sheet: { zh: "可以发一张达人表来导入", en: "Send a sheet of creators to import" }

search.no_provider: { zh: "没有叫「%s」的数据源。可用：%s。", en: "There is no source called “%s”. There are: %s." }
search.not_covered:
  zh: "%s不覆盖 %s。可以发一张达人表来导入。"
  en: "The %s does not cover %s. Send a sheet of creators to import."
search.over_balance:
  zh: "这次最多要 %d 点，余额只有 %d 点。可以少搜几位，或先充值。"
  en: "This could cost %d credits and the balance is %d. Ask for fewer creators, or top up."
search.over_day:
  zh: "这次最多要 %d 点，今天的额度只剩 %d 点（每天 %d 点）。可以少搜几位，或明天再搜。"
  en: "This could cost %d credits and %d are left of today's limit of %d. Ask for fewer creators, or wait for tomorrow."
search.over_project:
  zh: "这次最多要 %d 点，项目额度只剩 %d 点（共 %d 点）。可以少搜几位，或调高项目额度。"
  en: "This could cost %d credits and %d are left of the project's limit of %d. Ask for fewer creators, or raise the limit."
search.paid: { zh: "付费搜索", en: "Paid search" }
search.at_most: { zh: "最多 %d 位", en: "Up to %d creators", one: "Up to %d creator" }
search.cost: { zh: "最多花 %d 点（每位 %d 点）", en: "Costs up to %d credits (%d a creator)" }
search.left_project: { zh: "余额 %d 点 · 项目额度还剩 %d 点", en: "Balance %d · %d left for this project" }
search.left_today: { zh: "余额 %d 点 · 今日额度还剩 %d 点", en: "Balance %d · %d left today" }
search.confirm_paid: { zh: "搜索，最多 %d 点", en: "Search, up to %d credits" }
search.searching: { zh: "正在搜索…", en: "Searching…" }
search.bought: { zh: "已搜索 · 返回 %d 位 · 实扣 %d 点", en: "Searched · %d returned · %d credits charged" }
search.from_provider: { zh: "%s %s", en: "From the %s, %s" }
search.no_result: { zh: "没拿到结果", en: "No result" }
search.possibly_charged:
  zh: "数据源超时或中断了。可能已扣费，最多 %d 点；没有自动重试"
  en: "The provider timed out or was cut off. Possibly charged, up to %d credits; not retried"
search.provider_failed: { zh: "数据源出错了", en: "The provider failed" }
search.not_charged: { zh: "没有扣费", en: "Nothing was charged" }
search.again: { zh: "再搜一次，最多再花 %d 点", en: "Search again, up to %d more credits" }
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
