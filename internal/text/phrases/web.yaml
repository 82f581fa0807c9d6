web.open: { zh: "在浏览器中打开", en: "Open in the browser" }
web.demo_link: { zh: "在浏览器里看真实的样子：%s", en: "See it as it really looks, in your browser: %s" }
web.link_terms:
  zh: "登录链接只发到你本人的飞书、Slack 私聊或终端。%d 分钟内有效，只能用一次，请勿转发。"
  en: "A sign-in link goes only to your own DM in Feishu or Slack, or your terminal. It works once, within %d minutes. Don't pass it on."
web.ask_in_dm: { zh: "登录链接不发在群里，请私聊我要。", en: "A sign-in link never goes to a group. Ask me for it by DM." }

web.welcome: { zh: "从需求到名单再到结案，达人项目在这里交付。", en: "Creator projects, from brief to shortlist to report." }
web.sign_in: { zh: "登录", en: "Sign in" }
web.sign_out: { zh: "退出", en: "Sign out" }
web.signed_out:
  zh: "你还没有登录。私聊 Daren 说“在浏览器中打开”，或请管理员运行 daren login，就能拿到登录链接。"
  en: "You're not signed in. For a link, tell Daren “open in the browser” by DM, or have an admin run daren login."
web.dead_link:
  zh: "这个链接已经用过或过期了。请向 Daren 再要一个，或请管理员运行 daren login。"
  en: "That link has been used or has expired. Ask Daren for another, or have an admin run daren login."
web.admins_only: { zh: "这一页只有管理员能看。", en: "Only admins may see this page." }
web.not_found: { zh: "没有这项内容。", en: "There is nothing at this address." }
web.bad_form: { zh: "这个请求不完整，没有处理。请刷新页面再试。", en: "That request was incomplete, so nothing was done. Please reload the page." }

web.chat: { zh: "对话", en: "Chat" }
web.placeholder: { zh: "跟 Daren 说…", en: "Message Daren…" }
web.send: { zh: "发送", en: "Send" }
web.home: { zh: "首页卡片", en: "Home card" }
web.attach: { zh: "添加文件", en: "Attach a file" }
web.remove_file: { zh: "移除文件", en: "Remove the file" }
web.download: { zh: "下载", en: "Download" }
web.earlier: { zh: "查看更早的消息", en: "Show earlier messages" }
web.hidden: { zh: "这条消息已不可查看", en: "This message is no longer available to you" }
web.offline: { zh: "暂时连不上 Daren。", en: "Daren can't be reached just now." }
web.too_large: { zh: "超过了 %d MB 的上限，请拆开再发。", en: "That is over the limit of %d MB. Please split it." }

web.search: { zh: "搜索", en: "Search" }
web.filter: { zh: "筛选", en: "Filter" }
web.nothing: { zh: "暂无记录", en: "Nothing to show" }

web.charts: { zh: "图表", en: "Charts" }
web.project: { zh: "项目", en: "Project" }
web.all_projects: { zh: "全部项目", en: "All projects" }
web.by_project: { zh: "按项目", en: "By project" }
web.period: { zh: "时段", en: "Period" }
web.last_days: { zh: "近 %d 天", en: "Last %d days" }
web.tasks: { zh: "任务数", en: "Tasks" }
web.task_count: { zh: "共 %d 个任务", en: "of %d tasks", one: "of %d task" }
web.success: { zh: "任务成功率", en: "Task success" }
web.answered: { zh: "已回答", en: "Answered" }
web.steps: { zh: "步数", en: "Steps" }
web.mean_steps: { zh: "平均每个任务的模型调用", en: "Mean model calls in a task" }
web.latency: { zh: "耗时", en: "Latency" }
web.median: { zh: "耗时中位数", en: "Median" }
web.p95: { zh: "95 分位", en: "p95" }
web.tokens: { zh: "Token 用量", en: "Tokens" }
web.cached: { zh: "缓存输入", en: "Cached input" }
web.uncached: { zh: "其余输入", en: "Other input" }
web.output: { zh: "输出", en: "Output" }
web.model_cost: { zh: "模型费用", en: "Model cost" }
web.at_set_prices: { zh: "按配置的单价计", en: "At the configured prices" }
web.credits: { zh: "数据源花费", en: "Provider spend" }
web.charged: { zh: "实扣", en: "Charged" }
web.unsure: { zh: "可能已扣", en: "Possibly charged" }

web.audit: { zh: "审计", en: "Audit" }
web.asked_and_decided: { zh: "%s 发起 · %s 决定", en: "Asked by %s · decided by %s" }
web.applied: { zh: "已执行", en: "Applied" }
web.cancelled: { zh: "已取消", en: "Cancelled" }
web.replaced: { zh: "已被取代", en: "Replaced" }
web.expired: { zh: "已过期", en: "Expired" }

web.traces: { zh: "追踪", en: "Traces" }
web.all_states: { zh: "全部状态", en: "All states" }
web.succeeded: { zh: "成功", en: "Succeeded" }
web.waiting_input: { zh: "等人答复", en: "Asked a person" }
web.failed: { zh: "失败", en: "Failed" }
web.terminated: { zh: "已终止", en: "Terminated" }
web.pending: { zh: "排队中", en: "Pending" }
web.running: { zh: "进行中", en: "Running" }
web.waiting_tool: { zh: "等工具", en: "In a tool" }
web.task: { zh: "任务", en: "Task" }
web.input: { zh: "输入", en: "Input" }
web.reply: { zh: "回复", en: "Reply" }
web.card: { zh: "卡片", en: "Card" }
web.from: { zh: "来自", en: "From" }
web.used: { zh: "用量", en: "Used" }
web.model_calls: { zh: "%d 次模型调用", en: "%d model calls", one: "%d model call" }
web.usage: { zh: "输入 %d token（缓存 %d），输出 %d", en: "%d tokens in (%d cached), %d out" }
web.no_usage: { zh: "未报告 token 用量", en: "no tokens reported" }
web.ladder: { zh: "信息从哪来", en: "What supplied the answer" }
web.rung_conversation: { zh: "对话", en: "Conversation" }
web.rung_context: { zh: "上下文", en: "Context" }
web.rung_reads: { zh: "查询工具", en: "Read tools" }
web.rung_inference: { zh: "推断", en: "Inference" }
web.rung_ask: { zh: "追问", en: "Ask" }
web.requests: { zh: "模型调用", en: "Model calls" }
web.folds: { zh: "把较早的对话并成了摘要", en: "folded old turns into a summary" }
web.grounding: { zh: "核对发现：%s", en: "Grounding found %s" }
web.sent: { zh: "发给模型的内容（任务内容占非固定部分的 %d%%）", en: "What it was sent (%d%% of the non-fixed part is task content)" }
web.estimated: { zh: "各来源的 token（估算）", en: "Estimated tokens by source" }
web.prefix: { zh: "每次请求开头的固定内容", en: "What every request starts with" }
