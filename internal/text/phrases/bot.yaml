model.none:
  zh: "还没有配置模型，所以只能点按钮。要对话，请设置 OPENAI_BASE_URL、OPENAI_API_KEY 和 OPENAI_MODEL。"
  en: "No model is configured, so only buttons work. To talk, set OPENAI_BASE_URL, OPENAI_API_KEY and OPENAI_MODEL."

input.too_long: { zh: "这条消息超过了 %d KB 的上限，没有处理。长表格请发文件。", en: "That message is over the limit of %d KB, so I did not read it. Send a long table as a file." }
input.too_many: { zh: "一分钟最多 %d 条，多出的没有处理。请稍等再发。", en: "The limit is %d messages a minute, and those over it were not read. Please wait a moment and send them again." }
input.unreadable: { zh: "这种消息我读不了。请发文字、链接或表格文件。", en: "I can't read that kind of message. Please send text, links or a spreadsheet." }
input.quote_unreadable: { zh: "引用或转发的内容我没读到。请把内容直接贴给我。", en: "I couldn't read the quoted or forwarded message. Please paste what it says." }
input.too_many_files: { zh: "一次最多 %d 个文件。", en: "The limit is %d files at a time." }
input.file_too_large: { zh: "「%s」超过了 %d MB 的上限，请拆开再发。", en: "“%s” is over the limit of %d MB. Please split it." }
input.file_unreadable: { zh: "「%s」没能读到，请再发一次。", en: "I couldn't get “%s”. Please send it again." }

turn.working: { zh: "正在处理…", en: "Working on it…" }
turn.nothing_to_stop: { zh: "现在没有在进行的事。", en: "Nothing of yours is running." }
turn.no_answer: { zh: "这条我没能给出回答，请换个说法。", en: "I have no answer to that. Please put it another way." }
turn.given_up:
  zh: "这条消息试了三次都没能处理，什么都没有改。请换个说法再发；管理员可以查日志。"
  en: "I tried that message three times and failed. Nothing was changed. Please put it another way; an admin can check the log."

click.refused: { zh: "%s：%s", en: "%s: %s" }
click.no_access: { zh: "你没有权限操作这张卡。", en: "You don't have access to that card." }
click.not_asked: { zh: "这是问别人的；你可以直接跟我说。", en: "That card is for someone else. You can tell me in your own words." }
click.unoffered_tick: { zh: "勾选的行不在这张卡上，什么都没有做。", en: "A ticked row is not on that card, so nothing was done." }
click.tick_first: { zh: "请先勾选达人。", en: "Tick some creators first." }
click.progress: { zh: "正在写入：%d / %d", en: "Writing: %d of %d" }

card.asks_you: { zh: "%s 请你确认：", en: "%s asks you to confirm this:" }
card.moved: { zh: "这张卡已移到下面", en: "This card has moved below" }
card.click_to_confirm: { zh: "打字不算确认，请点卡片上的按钮。", en: "Typing doesn't confirm. Please use the card's button." }
card.page: { zh: "第 %d / %d 页", en: "Page %d of %d" }
card.ticked_by: { zh: "%s 已勾选 %s", en: "%s has ticked %s" }

room.not_bound:
  zh: "这个群可能有外部成员，管理员把它绑定到一个客户之后，我才能在这里谈业务。"
  en: "People outside the agency may read this chat. I can talk business here once an admin tells me, here, which client it is for."
room.answered_by_dm: { zh: "这里可能有外部成员，我私聊回复你。", en: "People outside the agency may read this chat, so I'll answer by DM." }
room.card_closed: { zh: "这个群可能有外部成员，这条内容不在这里显示，已转私聊", en: "People outside the agency may read this chat, so this has moved to a DM" }
delivery.refused: { zh: "平台拒收了我的回复。请换个说法再问；管理员可以查日志。", en: "The platform refused my reply. Please ask another way; an admin can check the log." }

home.waiting: { zh: "待确认：%s", en: "Waiting: %s" }
home.things_to_say:
  zh: "直接说就行：建项目、改需求、找达人、审达人、定名单；发表格就能导入。改动和花费都先出卡片，点了才生效。"
  en: "Just say what you need: start a project, change a brief, find and review creators, confirm a shortlist, or send a sheet to import. Nothing is changed or paid for until you click its card."
home.greeting_group:
  zh: "大家好，我是 Daren。@我 就能改需求、找达人、定名单；发表格后 @我 可以导入。改动和花费都先出卡片，点了才生效。"
  en: "Hello, I'm Daren. Mention me to change a brief, find creators, confirm a shortlist or import a sheet. Nothing is changed or paid for until someone clicks its card."

access.stranger: { zh: "我还不认识你，管理员同意后就能用。", en: "I don't know you yet. An admin can give you access." }
access.asked: { zh: "已转给管理员，有结果我会告诉你。", en: "I've asked the admins, and will tell you what they decide." }
access.already: { zh: "你已经是成员了。", en: "You're a member already." }
access.no_admin:
  zh: "这里联系不上管理员。请把你的 ID %s 发给他们，写进配置的 members。"
  en: "No admin can be reached here. Give them your id, %s, for the members list in the config."
access.request: { zh: "申请使用", en: "Access request" }
access.asked_in: { zh: "在「%s」里申请的", en: "Asked in %s" }
access.client_may: { zh: "客户方只能看 %s 的项目，并确认名单", en: "A client sees only %s's projects, and can sign off their rounds" }
access.outsider: { zh: "⚠ 可能不是本公司的人。如果是客户方，告诉我是哪个客户", en: "⚠ They may be from outside the agency. If they work for a client, tell me which." }
access.or_say: { zh: "要给别的身份，或这是已有成员，直接告诉我", en: "For another role, or to link an existing member, just tell me" }
access.granted: { zh: "管理员已同意，你现在是%s。直接跟我说要做什么就行。", en: "You're in, with the %s role. Just tell me what you need." }
access.granted_client: { zh: "%s，管理员已同意。现在可以点卡片，或 @我 提问。", en: "%s, you're in. You can now use the cards here, or mention me with a question." }
access.declined: { zh: "管理员没有同意这次申请。", en: "An admin declined your request." }

button.stop: { zh: "停止", en: "Stop" }
button.previous: { zh: "上一页", en: "Previous" }
button.next: { zh: "下一页", en: "Next" }
button.clear_ticks: { zh: "清空我的勾选", en: "Clear my ticks" }
button.import: { zh: "导入 %s", en: "Import %s" }
button.ask_access: { zh: "申请使用", en: "Ask for access" }
button.admit_as: { zh: "加为%s", en: "Add as %s" }
button.admit_client: { zh: "加为%s的客户方", en: "Add as client (%s)" }
button.decline: { zh: "不同意", en: "Decline" }
