outreach.not_contacted: {zh: "未建联", en: "not contacted"}
outreach.drafted: {zh: "待手动联系", en: "to send by hand"}
outreach.queued: {zh: "待发送", en: "queued"}
outreach.sent: {zh: "已建联", en: "contacted"}
outreach.replied: {zh: "已回复", en: "replied"}
outreach.no_reply: {zh: "未回复", en: "no reply"}
outreach.held: {zh: "已暂停", en: "on hold"}
outreach.stopped: {zh: "已停止", en: "stopped"}
outreach.bounced: {zh: "退信", en: "bounced"}
outreach.opted_out: {zh: "退订", en: "opted out"}
outreach.uncertain: {zh: "发送结果未知", en: "outcome unknown"}

move.check_sent: {zh: "等我们核实是否发出", en: "ours to check"}
move.answer: {zh: "等我们回复", en: "awaiting our answer"}
move.write: {zh: "等我们手动联系", en: "awaiting our message"}
move.their_reply: {zh: "等对方回复", en: "awaiting their reply"}

reason.opted_out: {zh: "对方要求不再联系", en: "asked not to be contacted"}
reason.bounced: {zh: "邮箱收不了信", en: "the address bounces"}
reason.blocked: {zh: "在黑名单里", en: "on a block list"}
reason.no_address: {zh: "没有可用的邮箱", en: "no email address"}
reason.address_changed: {zh: "批准之后邮箱变了", en: "the address changed after the approval"}
reason.not_candidate: {zh: "不是本项目的候选", en: "not a candidate in this project"}
reason.rejected: {zh: "已被淘汰", en: "rejected"}
reason.underway: {zh: "本项目已在联系", en: "already in contact for this project"}
reason.deal_settled: {zh: "合作已谈定或已取消", en: "the deal is agreed or off"}
reason.project_closed: {zh: "项目已结束", en: "the project is closed"}
reason.approver_gone: {zh: "批准的人已不再是经理", en: "whoever approved it is no longer a manager"}
reason.expired: {zh: "批准已过期", en: "the approval ran out"}

reply.interested: {zh: "有意向", en: "interested"}
reply.conditional: {zh: "有条件", en: "interested, on conditions"}
reply.question: {zh: "想了解更多", en: "wants to know more"}
reply.terms: {zh: "谈价格或条款", en: "negotiating"}
reply.later: {zh: "以后再说", en: "not now"}
reply.declined: {zh: "婉拒", en: "declined"}
reply.opt_out: {zh: "退订", en: "opted out"}
reply.automatic: {zh: "像是自动回复", en: "looks automatic"}

letter.opt_out: {zh: "如不想再收到我们的邮件，请回复“退订”。", en: "To get no more mail from us, reply \"unsubscribe\"."}
letter.commercial: {zh: "这是一封商业合作邀约。", en: "This is a commercial enquiry."}
letter.first: {zh: "首封", en: "First message"}
letter.follow_up: {zh: "跟进 %d", en: "Follow-up %d"}
letter.answer: {zh: "回信", en: "Answer"}
letter.footer: {zh: "每封的落款", en: "Footer of every email"}
letter.to: {zh: "收件人　%s", en: "To: %s"}
letter.subject: {zh: "主题　%s", en: "Subject: %s"}
letter.sent: {zh: "%s，已发出", en: "%s: sent"}
letter.unknown: {zh: "%s，不确定是否发出（主题：%s）", en: "%s: may not have gone out (subject: %s)"}
letter.refused: {zh: "%s，被邮件服务器拒收", en: "%s: refused by the mail server"}
letter.by_hand: {zh: "%s 手动联系", en: "%s wrote by hand"}

outreach.no_mailbox:
  zh: "还没配置发件邮箱：请管理员在 daren.yaml 里加上 mail。现在可以先起草话术、手动联系，记录和提醒照常。"
  en: "No mailbox is set up: an admin must add a mail block to daren.yaml. Drafts to send by hand, logging and reminders work without one."
outreach.no_subject: {zh: "邮件需要主题（subject）。", en: "An email needs a subject."}
outreach.bad_length: {zh: "文字不能为空，也不能超过 %d 个字。", en: "A text can be neither empty nor longer than %d characters."}
outreach.masked_text:
  zh: "文字里有打了码的联系方式（•••），发出去对方看不懂。请去掉它。"
  en: "The text holds a masked contact (•••), which would go out just so. Leave it out."
outreach.bad_placeholder:
  zh: "%s 不会被替换。只有建联正文能用 {name} 和 {line}，主题能用 {name}。"
  en: "%s would not be filled in. Only outreach texts take {name} and {line}, and their subject {name}."
outreach.too_many_follow_ups: {zh: "最多跟进 %d 次。", en: "There can be at most %d follow-ups."}
outreach.bad_waits:
  zh: "wait_days 每次跟进一个，各在 1 到 %d 个工作日之间。"
  en: "wait_days takes one number for each follow-up, from 1 to %d working days."
outreach.lines_unused: {zh: "给了每人一句（lines），但正文里没有 {line}。", en: "lines were given, but no text holds {line}."}
outreach.line_missing: {zh: "正文里有 {line}，但缺 %s 的那一句。", en: "A text holds {line}, but lines has nothing for %s."}
outreach.none_approved:
  zh: "这个项目没有已通过、还没联系的候选。先通过几位，或直接说要联系谁。"
  en: "No approved candidate in this project is still to be contacted. Approve some, or name whom to write to."
outreach.nobody: {zh: "没有人可发。%s", en: "There is nobody to write to. %s"}
outreach.left_out: {zh: "不联系 %s：%s", en: "Left out %s: %s"}

outreach.start: {zh: "发建联邮件", en: "Email creators"}
outreach.draft: {zh: "建联话术", en: "Drafts to send by hand"}
outreach.recipients: {zh: "联系 %d 位：%s", en: "To %d creators: %s", one: "To %d creator: %s"}
outreach.from: {zh: "发件人　%s · %s", en: "From: %s · %s"}
outreach.pace: {zh: "在对方工作时间发，每天最多 %d 封", en: "Sent in their working hours, up to %d a day"}
outreach.takes_days: {zh: "首封至少要 %d 个工作日发完", en: "The first emails take at least %d working days"}
outreach.follow_ups: {zh: "没回复就跟进，依次隔 %s 个工作日", en: "If they don't reply, follow-ups after %s working days"}
outreach.then: {zh: "%s、%d", en: "%s, then %d"}
outreach.no_follow_ups: {zh: "不跟进", en: "No follow-ups"}
outreach.clash: {zh: "⚠ %s：%s 在 %s 联系过（%s）", en: "⚠ %s: %s was in contact on %s (%s)"}
outreach.shared: {zh: "⚠ %s 共用一个邮箱，每天只发一封", en: "⚠ %s share an address, which gets one email a day"}
outreach.zoneless: {zh: "⚠ 不知道 %s 的时区，按我们的工作时间发", en: "⚠ No time zone is known for %s, so our own hours apply"}
outreach.not_picked: {zh: "⚠ 客户还没确认：%s", en: "⚠ Not approved by the client yet: %s"}
outreach.consent: {zh: "⚠ %s：商业邮件通常要对方事先同意", en: "⚠ %s: commercial email usually needs prior consent"}
outreach.same_as: {zh: "%s：同 %s，只换名字", en: "%s: as for %s, but for the name"}
outreach.same_for: {zh: "以下各位同 %s，只换名字", en: "The same as for %s, with their own name"}
outreach.masked_here: {zh: "联系方式只在卡片上打码，发出去是原文", en: "Contacts are masked on this card only, and go out as written"}
outreach.bounds: {zh: "只会发出以上文字，%s之后不再发", en: "Only this text is sent, and nothing after %s"}
outreach.stops: {zh: "对方回复、退订或退信，就不再跟进", en: "A reply, an opt-out or a bounce stops the follow-ups"}
outreach.by_hand_note: {zh: "Daren 不会发送；你发完记一下，到时提醒跟进", en: "You send these yourself. Log each one, and I'll remind you to follow up"}
outreach.send_to: {zh: "发给这 %d 位", en: "Email these %d", one: "Email %d creator"}
outreach.save_drafts: {zh: "保存这 %d 份", en: "Save these %d", one: "Save %d draft"}
outreach.drafts_saved: {zh: "话术已保存 %d 份", en: "Saved %d drafts", one: "Saved %d draft"}
outreach.started: {zh: "已排入发送 %d 位", en: "Emails queued for %d creators", one: "Email queued for %d creator"}
outreach.replies_here: {zh: "有回复会发到这里", en: "Replies will be posted here"}
outreach.draft_rest: {zh: "给没邮箱的 %d 位存话术", en: "Drafts for %d with no address", one: "Draft for %d with no address"}

outreach.answer: {zh: "回复 %s", en: "Answer %s"}
outreach.send: {zh: "发送", en: "Send"}
outreach.mail_queued: {zh: "给 %s 的邮件已排入发送", en: "Email queued for %s"}
outreach.told_if_not: {zh: "没发出去会通知", en: "I'll tell you if it doesn't go out"}
outreach.nothing_to_answer: {zh: "%s 在这个项目里没有来过邮件，没有可回复的。", en: "%s has sent no email in this project, so there is nothing to answer."}
outreach.already_answered: {zh: "这段话已经回给 %s 了。", en: "%s has already been sent this answer."}
outreach.would_not_go: {zh: "给 %s 的这封发不了，当前状态：%s。", en: "This email to %s cannot go while their status is: %s."}
outreach.answer_late: {zh: "回信还没发出，会自动重试", en: "The answer has not gone out yet, and will be tried again"}
outreach.in_doubt: {zh: "有一封邮件不确定是否发出", en: "An email may not have gone out"}
outreach.doubt_note:
  zh: "没有自动重发，跟进也先停了。请查邮箱的已发送或发信记录。"
  en: "It was not sent again, and its follow-ups wait. Look in the mailbox's Sent folder or its sending log."
outreach.no_doubt: {zh: "%s 没有结果未知的邮件。", en: "No email to %s is in doubt."}
outreach.take_as_sent: {zh: "记为已发出", en: "Take it as sent"}
outreach.taken_as_sent: {zh: "已记为发出", en: "Taken as sent"}
outreach.goes_on: {zh: "已批准的跟进照常进行", en: "The approved follow-ups go on"}
outreach.resend: {zh: "重发…", en: "Send again…"}
outreach.resend_to: {zh: "重发给 %s", en: "Send again to %s"}
outreach.may_double: {zh: "如果上一次其实发出了，对方会收到两封", en: "If it did go out, they get it twice"}

outreach.board: {zh: "建联进度", en: "Outreach"}
outreach.history: {zh: "建联记录", en: "Outreach history"}
outreach.progress: {zh: "看进度", en: "Show progress"}
outreach.since: {zh: "%s（%s起）", en: "%s since %s"}
outreach.deal_is: {zh: "%s", en: "deal %s"}
outreach.open_ticked: {zh: "查看勾选的", en: "Open ticked"}
outreach.contacted_ticked: {zh: "勾选的已联系", en: "Log ticked as contacted"}
outreach.hold_all: {zh: "全部暂停", en: "Hold all"}
outreach.resume_all: {zh: "全部恢复", en: "Resume all"}
outreach.next_mail: {zh: "下一封 %s 起发", en: "The next email is due on %s"}
outreach.next_soon: {zh: "下一封在排队", en: "The next email is in the queue"}
outreach.next_reminder: {zh: "没回复的话，%s 提醒跟进", en: "Without a reply, a reminder comes on %s"}
outreach.to_copy: {zh: "话术，复制去发", en: "Draft, to copy"}
outreach.ended: {zh: "%d 位的邮件没能发到", en: "Emails to %d creators did not get through", one: "Email to %d creator did not get through"}
outreach.time_to_chase: {zh: "该跟进 %d 位了", en: "Time to follow up with %d creators", one: "Time to follow up with %d creator"}

manage.hold: {zh: "暂停建联", en: "Hold outreach"}
manage.held: {zh: "已暂停", en: "On hold"}
manage.resume: {zh: "恢复建联", en: "Resume outreach"}
manage.resumed: {zh: "已恢复", en: "Resumed"}
manage.stop: {zh: "停止建联", en: "Stop outreach"}
manage.stopped: {zh: "已停止", en: "Stopped"}
manage.contacted: {zh: "记为已联系", en: "Log as contacted"}
manage.replied: {zh: "记为已回复", en: "Log as replied"}
manage.opted_out: {zh: "记为退订", en: "Log as opted out"}
manage.logged: {zh: "已记录", en: "Logged"}
manage.allow: {zh: "解除勿扰", en: "Allow contact again"}
manage.allowed: {zh: "已解除勿扰", en: "Contact is allowed again"}
manage.stop_note: {zh: "停止后不能恢复，再发要重新批准", en: "A stop cannot be resumed: more email takes a new approval"}
manage.opted_out_note: {zh: "所有项目都不再联系这位达人和这个邮箱", en: "No project contacts this creator or this address again"}
manage.allow_note: {zh: "只在对方同意或之前判错时解除；已停的邮件不会恢复", en: "Only if they agreed, or it was a mistake. Email that was stopped stays stopped"}
manage.needs_note: {zh: "解除勿扰要写明原因（note）。", en: "Allowing contact again needs a note that says why."}
manage.needs_creators: {zh: "请说明是哪几位达人。", en: "Say which creators."}
manage.not_candidate: {zh: "%s 还不是这个项目的候选，先加入候选。", en: "%s is not a candidate in this project. Add them first."}
manage.nothing_left: {zh: "没有待发的邮件或提醒。已停止的要重新发起。", en: "No email or reminder is left to go. Outreach that was stopped must be started afresh."}

reply.title: {zh: "%s 回信了", en: "%s replied"}
reply.price: {zh: "报价　%s", en: "Quoted: %s"}
reply.elsewhere: {zh: "⚠ 来信地址 %s 不是我们发去的那个", en: "⚠ It came from %s, which is not the address that we wrote to"}
reply.among: {zh: "⚠ 这个邮箱对应 %d 条建联，看不出回的是哪条，都已停止跟进", en: "⚠ It could answer any of %d emails to this address, so the follow-ups of all have stopped"}
reply.by_model: {zh: "以上由 AI 解读，以原文为准", en: "Read by AI; go by their own words"}
reply.draft: {zh: "回复草稿", en: "Draft answer"}
reply.use_draft: {zh: "按草稿回复…", en: "Use this draft…"}
reply.book: {zh: "定档…", en: "Confirm the deal…"}
reply.stops: {zh: "不再自动跟进", en: "Follow-ups have stopped"}
reply.only_postponed: {zh: "跟进只是推迟了", en: "Follow-ups are only delayed"}

reveal.button: {zh: "查看联系方式", en: "Reveal contacts"}
reveal.title: {zh: "联系方式", en: "Contacts"}
reveal.sent: {zh: "联系方式发到你的私聊", en: "Contacts go to your DM"}
reveal.audited: {zh: "只在你的私聊里显示；查看已记入审计", en: "Shown in your own DM only, and recorded in the audit log"}
reveal.none: {zh: "达人库里没有 %s 的联系方式。", en: "The library has no contact for %s."}

mailbox.trouble: {zh: "建联邮箱出了问题", en: "The outreach mailbox is failing"}
mailbox.cannot_send: {zh: "⚠ %s 起发信服务器用不了，邮件在排队", en: "⚠ Sending has failed since %s; emails are waiting"}
mailbox.cannot_read: {zh: "⚠ %s 起读不了收件箱，首封和跟进先不发", en: "⚠ The inbox has been unreadable since %s; first emails and follow-ups wait"}
mailbox.fix: {zh: "会自动重试；daren doctor 可以检查配置", en: "It is tried again by itself; daren doctor checks the settings"}
