button.deals: { zh: "看合作", en: "Deals" }
button.report: { zh: "结案报告", en: "Closing report" }

deals.list: { zh: "合作 %d 位", en: "%d deals", one: "%d deal" }
deals.record: { zh: "记合作", en: "Record deal" }
deals.recorded: { zh: "合作已记录", en: "Deal recorded" }
deals.heading: { zh: "%d %s", en: "%d %s" }
deals.stage: { zh: "状态", en: "Stage" }
deals.cost: { zh: "成本", en: "Cost" }
deals.at_cost: { zh: "成本 %s", en: "cost %s" }
deals.client_price: { zh: "对客", en: "Client price" }
deals.terms: { zh: "条款", en: "Terms" }
deals.deliverables: { zh: "交付", en: "Deliverables" }
deals.draft_due: { zh: "交稿截止", en: "Draft by" }
deals.publish_due: { zh: "计划发布", en: "Publish by" }
deals.draft: { zh: "稿件", en: "Draft" }
deals.link: { zh: "发布链接", en: "Link" }
deals.published: { zh: "发布日期", en: "Published" }
deals.source: { zh: "数据来源", en: "Figures from" }
deals.number: { zh: "%d", en: "%d" }
deals.of_format: { zh: "%s：%s", en: "%s: %s" }
deals.figure: { zh: "%s %d", en: "%s %d" }
deals.draft_on: { zh: "%s交稿", en: "draft by %s" }
deals.publish_on: { zh: "%s发布", en: "publish by %s" }
deals.draft_in: { zh: "已交稿", en: "draft in" }
deals.no_figures: { zh: "还没有数据", en: "no figures yet" }
deals.sourced: { zh: "%s（%s）", en: "%s (%s)" }

deals.assumed_currency: { zh: "币种按 %s", en: "%s assumed" }
deals.as_quoted: { zh: "按报价", en: "as quoted" }
deals.price_of_round: { zh: "按第 %d 批", en: "as in round %d" }
deals.price_of_markup: { zh: "按加价 %s", en: "cost plus %s" }
deals.assumed_today: { zh: "按今天", en: "today assumed" }
deals.still_untaxed: { zh: "对客价按未税记；已含税的话，说「含税」", en: "The client price counts as before tax. If it is not, say “incl. tax”." }
deals.dearer: { zh: "⚠ %s 的成本涨了，毛利剩 %s", en: "⚠ %s costs more than before, which leaves a margin of %s" }
deals.stops_outreach: { zh: "还没发的跟进会停掉", en: "Unsent follow-ups will stop" }

deals.whose: { zh: "是哪位达人的合作？请给出达人。", en: "Whose deal is it? Name the creators." }
deals.one_creator: { zh: "稿件、链接和数据一次只记一位达人。", en: "A draft, a link or figures belong to one creator. Record them one at a time." }
deals.not_a_candidate: { zh: "%s 还不是这个项目的候选，先加入候选。", en: "%s is not a candidate in this project. Add them first." }
deals.turned_down: { zh: "%s 现在是「%s」，不能定档。", en: "%s is %s, so a deal cannot be confirmed." }
deals.bad_deliverables: { zh: "交付内容最多 %d 项，每项 1 到 %d 个字。", en: "A deal has at most %d deliverables, each of 1 to %d characters." }
deals.draft_after_publishing: { zh: "%s 的交稿（%s）晚于发布（%s）。", en: "For %s, the draft (%s) is due after publishing (%s)." }
deals.bad_link: { zh: "「%s」不是达人平台上的链接。", en: "“%s” is not a link to a creator platform." }
deals.profile_link: { zh: "这是 %s 的主页，不是作品的链接。", en: "That is the profile of %s, and not a post." }
deals.link_taken: { zh: "这个链接已经记在 %s 名下了。", en: "That link is already recorded for %s." }
deals.link_first: { zh: "%s 还没有发布链接，先给我链接。", en: "%s has no published link yet. Give me the link first." }
deals.published_ahead: { zh: "发布日期 %s 还没到。", en: "The publishing date, %s, is in the future." }

deals.no_sheet: { zh: "还没收到表格。发文件或直接粘贴都可以。", en: "I don't see a sheet. Attach one, or paste it." }
deals.no_table:
  zh: "没找到数据表。表头要有「达人」或「链接」，再加「播放」「点赞」这样的列，下面至少一行。"
  en: "I found no table of figures. It needs a Creator or Link column, one such as Views or Likes, and a row below them."
deals.skipped: { zh: "%d 行没有记", en: "%d rows not recorded", one: "%d row not recorded" }
deals.skipped_row: { zh: "第 %d 行：%s", en: "Row %d: %s" }
deals.all_skipped: { zh: "%d 行都没法记。%s", en: "None of the %d rows could be recorded. %s", one: "The %d row could not be recorded. %s" }
deals.ignored_columns: { zh: "没有读的列：%s", en: "Columns not read: %s" }
deals.bad_count: { zh: "%s「%s」不是数量。", en: "%s “%s” is not a count." }
deals.row_of_nobody: { zh: "对不上是哪位候选：「%s」。", en: "“%s” does not match a single candidate." }
deals.row_again: { zh: "和第 %d 行是同一条内容。", en: "It is the same post as row %d." }
deals.other_link: { zh: "和 %s 已记的链接不一样。", en: "The link differs from the one recorded for %s." }

deals.fetch: { zh: "更新 YouTube 数据", en: "Update YouTube figures" }
deals.will_fetch: { zh: "从 YouTube 读取 %d 条视频的最新数据，不花点数和搜索次数", en: "Read the latest figures of %d videos from YouTube. It uses no credits or searches.", one: "Read the latest figures of %d video from YouTube. It uses no credits or searches." }
deals.fetching: { zh: "正在读取 YouTube 数据…", en: "Reading figures from YouTube…" }
deals.fetched: { zh: "数据已更新", en: "Figures updated" }
deals.not_fetched: { zh: "没读到 YouTube 数据", en: "No figures from YouTube" }
deals.figures_kept: { zh: "已有的数据没有变。", en: "The figures that were recorded are unchanged." }
deals.video_gone: { zh: "⚠ %s 的视频查不到，可能已删除或不公开", en: "⚠ The video by %s is not there. It may be deleted or private." }
deals.no_videos: { zh: "还没有 YouTube 的发布链接。", en: "No YouTube link has been recorded yet." }
deals.no_youtube:
  zh: "还没配置 YouTube API（请管理员设置 providers.youtube）。也可以直接告诉我数据，或发表格。"
  en: "The YouTube API is not set up (an admin can set providers.youtube). You can also type the figures, or send a sheet."

report.title: { zh: "结案报告", en: "Closing report" }
report.internal_title: { zh: "结案报告（内部版）", en: "Closing report (internal)" }
report.nothing_out: { zh: "还没有已发布的内容，出不了结案报告。", en: "Nothing has been published yet, so there is nothing to report." }
report.not_sent:
  zh: "客户版只含已发布的内容，还没有发给客户"
  en: "Only published posts are in it. The client doesn't have it yet."
report.send: { zh: "把结案报告发给客户", en: "Send the closing report to the client" }
report.sent: { zh: "结案报告已发往客户群", en: "The closing report is on its way to the client" }
report.no_room:
  zh: "这个项目还没有可用的客户群。请管理员在群里绑定，或导出客户版自己发。"
  en: "No client's channel is linked to this project yet. An admin can link one. Or export the client's copy and send it yourself."
report.posts: { zh: "已发布 %d 条", en: "%d posts out", one: "%d post out" }
report.against: { zh: "%s（目标 %s，%s）", en: "%s (target %s, %s)" }
report.met: { zh: "达标", en: "met" }
report.missed: { zh: "未达标", en: "missed" }
report.undecided: { zh: "还不能判断", en: "too soon to say" }
report.posts_unknown: { zh: "另有 %d 条未知", en: "not counting %d posts with no such figure", one: "not counting %d post with no such figure" }
report.over_some: { zh: "按数据齐全的 %d / %d 位算", en: "for the %d of %d creators with full figures" }
report.unpublished: { zh: "还有 %d 条没发布", en: "%d posts are still to come", one: "%d post is still to come" }
report.more_to_come: { zh: "另有达人还没发布，未计入本报告", en: "Other creators have yet to publish, and are not counted here" }
report.before_tax: { zh: "未税的费用还要另加税，CPM 和 CPE 也未计税", en: "Tax is still to be added where a price is before tax. CPM and CPE leave it out." }
report.unread_kpis: { zh: "未列入对比的 KPI：%s", en: "KPIs not compared here: %s" }
report.no_kpis: { zh: "需求里没写 KPI，所以没有对比", en: "The brief has no KPIs to compare with" }
report.rebook: { zh: "按 CPM 值得再合作：%s", en: "Worth rebooking, by CPM: %s" }
report.takings: { zh: "净成本 %s · 毛利 %s", en: "Net cost: %s · Margin: %s" }
report.method:
  zh: "CPM = 费用 ÷ %[1]s × 1,000（以%[1]s代曝光）；CPE = 费用 ÷ 互动（赞、评，有则加分享、收藏）。总数相除，不取平均；— 表示未知。"
  en: "CPM = spend ÷ %[1]s × 1,000. CPE = spend ÷ engagements (likes, comments, any shares and saves). Totals are divided; — is unknown."
report.tab_summary: { zh: "总览", en: "Summary" }
report.tab_creators: { zh: "达人", en: "Creators" }
report.tab_posts: { zh: "内容", en: "Posts" }
report.tab_charts: { zh: "图表数据", en: "Chart data" }
report.measure: { zh: "指标", en: "Measure" }
report.result: { zh: "实际", en: "Result" }
report.target: { zh: "目标", en: "Target" }
report.verdict: { zh: "结论", en: "Verdict" }
report.remark: { zh: "说明", en: "Remark" }
report.spend: { zh: "费用", en: "Spend" }
report.posts_out: { zh: "已发布", en: "Posts out" }
report.cost_cpm: { zh: "成本 CPM", en: "CPM at cost" }
report.ceiling: { zh: "KPI 上限", en: "KPI ceiling" }
