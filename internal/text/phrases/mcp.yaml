mcp.asked_elsewhere:
  zh: "一个以你的身份连接的 MCP 客户端想做这件事。不是你发起的就点取消。"
  en: "An MCP client that is signed in as you asks for this. If that was not you, cancel it."
mcp.not_asked:
  zh: "没有就这次调用征求过确认，什么都没有做。"
  en: "No confirmation was asked for this call, so nothing was done."
mcp.no_proposal: { zh: "你没有发起过这个编号的操作。", en: "You have no proposal with that id." }
mcp.too_many: { zh: "一分钟最多调用 %d 次，这次没有处理。请稍等再试。", en: "The limit is %d calls a minute, so this one was not run. Wait a moment and try again." }
mcp.running:
  zh: "已确认，还在执行。稍后用 get_outcome 查结果。"
  en: "It is confirmed and still running. Ask get_outcome later."
mcp.card_in_dm:
  zh: "还没有执行。确认卡已发到你和 Daren 的私聊（%s），点完后用 get_outcome 查结果。"
  en: "Nothing has changed yet. The card is in your DM with Daren (%s). After the click, get_outcome has the result."
mcp.card_in_terminal:
  zh: "还没有执行。请运行 daren chat，在那里点确认卡，然后用 get_outcome 查结果。"
  en: "Nothing has changed yet. Run daren chat and confirm the card there. After that, get_outcome has the result."
mcp.card_with_owner:
  zh: "还没有执行。花费或人数较大，要等项目负责人或管理员确认，之后用 get_outcome 查结果。"
  en: "Nothing has changed yet. This is large enough to wait for the project's owner or an admin. After their click, get_outcome has the result."
mcp.card_held:
  zh: "还没有执行。daren serve 没在运行，启动后确认卡会发到你的私聊（%s）。点完后用 get_outcome 查结果。"
  en: "Nothing has changed yet. The card reaches your DM (%s) once daren serve is running. After the click, get_outcome has the result."

remote.title: { zh: "调用 %s", en: "Call %s" }
remote.called: { zh: "已调用 %s", en: "Called %s" }
remote.calling: { zh: "正在调用 %s…", en: "Calling %s…" }
remote.run: { zh: "执行", en: "Run it" }
remote.no_arguments: { zh: "不带参数", en: "No arguments" }
remote.no_undo: { zh: "在外部系统里执行，Daren 无法撤销", en: "It runs in another system, so Daren cannot undo it" }
remote.its_words: { zh: "以上是 %s 的原话，未经核实", en: "These are %s's own words, unchecked" }
remote.not_json: { zh: "参数 %s 要写成 JSON。", en: "The argument %s must be written as JSON." }
remote.too_long: { zh: "参数超过了 %d KB，卡片显示不全。", en: "The arguments are over %d KB, which is more than a card can show." }
remote.unreachable:
  zh: "现在连不上 %s，什么都没有发过去。其他工具不受影响。"
  en: "%s cannot be reached just now, and nothing was sent to it. Other tools still work."
remote.no_answer: { zh: "%s 没有给出可用的回答。其他工具不受影响。", en: "%s gave no usable answer. Other tools still work." }
remote.refused: { zh: "%s 报错：%s", en: "%s reports an error: %s" }
remote.unknown:
  zh: "%s 没有回答，可能已经执行，也可能没有。没有自动重试，请先到那边核对。"
  en: "%s did not answer, so this may or may not have happened. It was not tried again: check there first."
remote.not_sent:
  zh: "确认已失效，或 %s 的配置变了，什么都没有发过去。"
  en: "The confirmation has lapsed, or the settings of %s have changed, so nothing was sent."
