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
