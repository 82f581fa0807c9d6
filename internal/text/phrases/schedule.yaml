cadence.day_names: { zh: "周日 周一 周二 周三 周四 周五 周六", en: "Sun Mon Tue Wed Thu Fri Sat" }
cadence.moment: { zh: "%s %s %s", en: "%[2]s %[1]s, %[3]s" }
cadence.daily: { zh: "每天 %s", en: "Daily at %s" }
cadence.weekdays: { zh: "周一到周五 %s", en: "Monday to Friday at %s" }
cadence.weekly: { zh: "每%s %s", en: "Every %s at %s" }
cadence.monthly: { zh: "每月 %d 日 %s", en: "Monthly on day %d at %s" }
cadence.bad_time: { zh: "看不懂时间「%s」。写成 09:00 或 2027-03-05 09:00。", en: "I can't read “%s” as a time. Write it like 09:00 or 2027-03-05 09:00." }
cadence.bad_until: { zh: "看不懂截止日期「%s」。写成 2027-03-31。", en: "I can't read “%s” as the last day. Write it like 2027-03-31." }
cadence.bad_repeat:
  zh: "看不懂重复方式「%s」。可用 daily、weekdays、weekly、monthly，或 mon,thu。"
  en: "I can't read “%s” as a way to repeat. Use daily, weekdays, weekly, monthly, or days such as mon,thu."
cadence.past: { zh: "这个时间已经过了，或到截止日都轮不到。现在是 %s。", en: "That time has passed, or never comes before the last day. It is now %s." }
cadence.too_far: { zh: "定时只能设在一年之内。", en: "A schedule must lie within a year of today." }

schedule.reminder: { zh: "提醒", en: "Reminder" }
schedule.digest: { zh: "项目日报", en: "Project digest" }
schedule.my_digest: { zh: "我的日报", en: "Personal digest" }
schedule.watch: { zh: "竞品监控", en: "Competitor watch" }
schedule.set: { zh: "设置%s", en: "New %s" }
schedule.saved: { zh: "%s已设好", en: "%s set" }
schedule.confirm: { zh: "设好", en: "Set it" }
schedule.when: { zh: "%s（%s）", en: "%s (%s)" }
schedule.span: { zh: "下次 %s，到 %s 为止", en: "Next: %s. Ends %s." }
schedule.quiet: { zh: "没有新情况就不发", en: "Stays quiet when there is nothing new" }
schedule.replaces: { zh: "代替原来的：%s", en: "Replaces: %s" }
schedule.list: { zh: "定时任务", en: "Schedules" }
schedule.none: { zh: "没有在跑的定时任务。", en: "No schedule is running." }
schedule.stop: { zh: "停掉", en: "Stop it" }
schedule.stop_kind: { zh: "停掉%s", en: "Stop %s" }
schedule.stop_number: { zh: "停掉 %d", en: "Stop %d" }
schedule.cancel: { zh: "停掉定时任务", en: "Stop schedule" }
schedule.cancelled: { zh: "已停掉", en: "Stopped" }
schedule.for: { zh: "提醒 %s", en: "For %s" }
schedule.soon: { zh: "今明到期　%s", en: "Due by tomorrow: %s" }
schedule.late: { zh: "原定 %s，现在补发", en: "Sent late: it was due %s" }
schedule.ended: { zh: "已到期，这是最后一次。要继续，说一声即可", en: "That was the last one. Ask me if you want more." }
schedule.nothing_to_say: { zh: "没有新情况。", en: "There is nothing new." }
schedule.bad_text: { zh: "提醒要有内容，且不超过 %d 个字。", en: "A reminder needs a text of at most %d characters." }
schedule.too_many: { zh: "每人最多 %d 个定时任务，先停掉一些。", en: "A person can have %d schedules. Stop some first." }
schedule.not_found: { zh: "没有和「%s」对得上的定时任务。在跑的有：%s", en: "No schedule fits “%s”. Running: %s" }
schedule.not_yours: { zh: "这是 %s 设的定时任务，你不能改。", en: "That schedule belongs to %s, and is not yours to change." }

watch.title: { zh: "竞品动态", en: "Competitor news" }
watch.look: { zh: "查竞品动态", en: "Look for competitor videos" }
watch.looking: { zh: "正在查竞品…", en: "Looking…" }
watch.cost: { zh: "最多用 %s（每个竞品 1 次）", en: "Uses at most %s, one for each competitor" }
watch.cap: { zh: "每轮最多 %d 次搜索；共 %d 轮，最多 %d 次", en: "Searches: at most %d a run, and over %d runs at most %d" }
watch.confirm: { zh: "查，最多 %s", en: "Look, up to %s" }
watch.confirm_schedule: { zh: "开始监控，每轮最多 %s", en: "Start, up to %s a run" }
watch.found: { zh: "新视频 %d 条", en: "%d new videos", one: "%d new video" }
watch.nothing_new: { zh: "没有新视频。", en: "No new videos." }
watch.ours: { zh: "⚠ 候选 %d %s", en: "⚠ candidate %d, %s" }
watch.ours_count: { zh: "⚠ %d 条是我们的候选发的", en: "⚠ %d are by our own candidates", one: "⚠ %d is by one of our own candidates" }
watch.views: { zh: "播放 %s", en: "%s views" }
watch.paid: { zh: "标了付费推广", en: "marked as a paid promotion" }
watch.sponsored: { zh: "商单", en: "sponsored" }
watch.review: { zh: "评测", en: "review" }
watch.mention: { zh: "提及", en: "mention" }
watch.unrelated: { zh: "可能无关", en: "perhaps unrelated" }
watch.lesser: { zh: "播放较少的 %d 条没有列出", en: "%d with fewer views are not listed", one: "%d with fewer views is not listed" }
watch.left_out: { zh: "另有 %d 条无关，已略去", en: "%d unrelated left out" }
watch.unclassified: { zh: "没有分类的只是搜索命中，未经模型判断", en: "Those with no class only matched the search: no model has read them" }
watch.crowded: { zh: "%s 的视频太多，只看了最相关的一页", en: "Only the most relevant page was read for %s" }
watch.skipped: { zh: "超出搜索上限，不查：%s", en: "Beyond the cap, and not searched: %s" }
watch.used: { zh: "YouTube API · 用了 %s", en: "YouTube API · used %s" }
watch.possibly_used: { zh: "可能已用掉 %s；没有自动重试", en: "It may have used %s. It was not retried." }
watch.not_run: { zh: "这一轮没有查，也没有用搜索次数。", en: "This run did not happen, and used no searches." }
watch.expired: { zh: "确认过的期限已经过了。", en: "The period that was confirmed is over." }
watch.no_competitors: { zh: "需求里还没写竞品。先告诉我竞品是谁。", en: "The brief names no competitors. Tell me who they are first." }
watch.no_youtube: { zh: "查竞品要用 YouTube API，请管理员设置 providers.youtube。", en: "The watch needs the YouTube API. An admin can set providers.youtube." }

failed.title: { zh: "后台任务一直失败", en: "Background work keeps failing" }
failed.count: { zh: "⚠ 最近一周有 %d 个后台任务失败", en: "⚠ Failed background work this week: %d" }
failed.show: { zh: "看失败的任务", en: "Failed work" }
failed.none: { zh: "最近一周没有失败的后台任务。", en: "No background work has failed this week." }
failed.times: { zh: "%d 个，最近 %s", en: "%d failed, last %s" }
failed.not_retryable: { zh: "可能已生效或已告知发起人，不重试", en: "not retried: it may have had its effect, or its person was told" }
failed.retry: { zh: "重试", en: "Retry" }
failed.retry_number: { zh: "重试 %d", en: "Retry %d" }
failed.requeued: { zh: "已重新排队 %d 个", en: "%d queued again" }
failed.still: { zh: "还没处理的：", en: "Still failed:" }
failed.nothing_to_retry: { zh: "这些任务已经重试过，或不能安全地重试。", en: "That work was already retried, or cannot safely run again." }
