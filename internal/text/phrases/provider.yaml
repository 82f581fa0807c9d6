provider.credits: { zh: "%d 点", en: "%d credits", one: "%d credit" }
provider.fraction_of_credits: { zh: "%s 点", en: "%s credits" }
provider.searches: { zh: "%d 次搜索", en: "%d searches", one: "%d search" }
provider.item.profile: { zh: "主页资料", en: "profile" }
provider.item.audience: { zh: "受众", en: "audience" }
provider.item.content: { zh: "近期内容", en: "recent posts" }
provider.item.deals: { zh: "商单", en: "past deals" }
provider.item.contacts: { zh: "联系方式", en: "contacts" }

provider.unknown: { zh: "没有叫「%s」的数据源。可用：%s。", en: "There is no source called “%s”. There are: %s." }
provider.one_platform:
  zh: "%s 一次只搜一个平台。请选 YouTube、TikTok 或 Instagram。"
  en: "%s searches one platform at a time. Choose YouTube, TikTok or Instagram."
provider.needs_topic:
  zh: "%s 需要关键词。请说一个主题，最好用目标市场的语言。"
  en: "%s needs keywords. Name a topic, best in the market's own language."

provider.with_hint: { zh: "%s对方提示：%s", en: "%s It adds: %s" }
provider.bad_key:
  zh: "%s 不认这个密钥。请管理员更换配置里的 api_key，再用 daren doctor 检查。"
  en: "%s refused the key. Ask an admin to replace api_key in the config, and to run daren doctor."
provider.out_of_credit:
  zh: "%s 的点数不够了。请管理员充值；达人库仍可免费搜。"
  en: "%s is out of credit. Ask an admin to top it up; the library is still free."
provider.plan_limit:
  zh: "%s 的套餐不含这一项，或套餐额度已用完。充点数没用，请管理员升级套餐。"
  en: "The %s plan lacks this, or its allowance is spent. More credits will not help: ask an admin to upgrade it."
provider.daily_limit:
  zh: "%s 今天的配额用完了，美西时间 0 点恢复。可以先搜达人库。"
  en: "%s has no quota left today. It resets at midnight Pacific time; until then, search the library."
provider.dearer:
  zh: "%s 涨价了，已停止购买。要继续，请按新价格重新确认。"
  en: "%s has raised its price, so nothing more was bought. To go on, confirm the new price."
provider.rate_limit:
  zh: "%s 限流了。等一分钟再试。"
  en: "%s is limiting the rate of calls. Try again in a minute."
provider.rejected:
  zh: "%s 不接受这个请求。请换个条件，或核对主页链接。"
  en: "%s did not accept the request. Change the filters, or check the profile link."
provider.no_creator:
  zh: "%s 查不到这位达人。请核对主页链接。"
  en: "%s does not know this creator. Check the profile link."
provider.unreachable:
  zh: "连不上 %s。稍后再试；一直这样，请管理员检查网络和代理。"
  en: "%s could not be reached. Try later; if it lasts, ask an admin to check the network and proxy."
provider.no_answer: { zh: "%s 超时或中断了。可以稍后再试。", en: "%s timed out or was cut off. Try again later." }
provider.broken: { zh: "%s 那边出错了。可以稍后再试。", en: "%s had a fault of its own. Try again later." }
provider.unreadable:
  zh: "%s 的回复读不懂，接口可能变了。请管理员查看日志。"
  en: "The reply from %s could not be read; its API may have changed. Ask an admin to look at the log."

job.stop: { zh: "停止", en: "Stop" }
job.stopping: { zh: "正在停止…", en: "Stopping…" }
job.ended: { zh: "这个任务已经结束了。", en: "That job has already ended." }
job.stopped: { zh: "任务已停止或过期，请求没有发出。", en: "The job was stopped or had expired, and the call was not made." }
job.cut_off: { zh: "请求超时或被中断了。", en: "A call timed out or was cut off." }

provider.masked_row:
  zh: "「%s」还是隐名的搜索结果，不在达人库里。要先付费解锁资料（unlock_creators）。"
  en: "“%s” is a masked search row, not yet in the library. Its profile must be bought first (unlock_creators)."

spend.balance: { zh: "余额 %s", en: "Balance %s" }
spend.balance_unknown: { zh: "余额未知", en: "Balance unknown" }
spend.left_today: { zh: "今日额度还剩 %s", en: "%s left today" }
spend.left_project: { zh: "项目额度还剩 %s", en: "%s left for this project" }
spend.searches_left: { zh: "今天还剩 %d 次搜索", en: "%d searches left today", one: "%d search left today" }
spend.under_way:
  zh: "%s 正在买同样的数据。等它结束再来，就不用再花钱。"
  en: "%s is buying the same data now. Ask again when that ends, and it will be free."
spend.over_balance:
  zh: "这次最多要 %s，余额只有 %s。可以少选几位，或先充值。"
  en: "This could cost %s and the balance is %s. Ask for fewer creators, or top up."
spend.over_day:
  zh: "这次最多要 %s，今天的额度只剩 %s（每天 %d 点）。可以少选几位，或明天再来。"
  en: "This could cost %s, with %s left of today's limit of %d. Ask for fewer creators, or wait for tomorrow."
spend.over_project:
  zh: "这次最多要 %s，项目额度只剩 %s（共 %d 点）。可以少选几位，或调高项目额度。"
  en: "This could cost %s, with %s left of the project's limit of %d. Ask for fewer creators, or raise the limit."
spend.charged: { zh: "实扣 %s", en: "%s charged" }
spend.not_charged: { zh: "没有扣费", en: "Nothing was charged" }
spend.possibly_charged: { zh: "可能已扣费，最多 %s；没有自动重试", en: "Possibly charged, up to %s; not retried" }
spend.check_balance: { zh: "查余额", en: "Check the balance" }

spend.title: { zh: "近 %d 天的数据花费", en: "Data spend in the last %d days", one: "Data spend in the last %d day" }
spend.bad_days: { zh: "days 要在 1 到 %d 之间。", en: "days must be from 1 to %d." }
spend.total: { zh: "合计", en: "Total" }
spend.by_project: { zh: "按项目", en: "By project" }
spend.by_person: { zh: "按人", en: "By person" }
spend.no_project: { zh: "不属于项目", en: "No project" }
spend.unsure: { zh: "另有 %s可能已扣", en: "%s more possibly charged" }
spend.reserved: { zh: "进行中最多 %s", en: "up to %s under way" }
