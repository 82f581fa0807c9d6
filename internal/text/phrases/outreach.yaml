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

move.check_sent: {zh: "等我们核实是否发出", en: "ours to check whether it left"}
move.answer: {zh: "等我们回复", en: "ours to answer"}
move.write: {zh: "等我们手动联系", en: "ours to send by hand"}
move.their_reply: {zh: "等对方回复", en: "awaiting their reply"}

reason.opted_out: {zh: "对方要求不再联系", en: "asked not to be contacted"}
reason.bounced: {zh: "邮箱收不了信", en: "the address does not take mail"}
reason.blocked: {zh: "在黑名单里", en: "on a block list"}
reason.no_address: {zh: "没有可用的邮箱", en: "no usable mail address"}
reason.address_changed: {zh: "批准之后邮箱变了", en: "the address changed after the approval"}
reason.not_candidate: {zh: "不是本项目的候选", en: "not a candidate in this project"}
reason.rejected: {zh: "已被淘汰", en: "rejected"}
reason.underway: {zh: "本项目已在联系", en: "already in contact for this project"}
reason.project_closed: {zh: "项目已结束", en: "the project is closed"}
reason.expired: {zh: "批准已过期", en: "the approval ran out"}

reply.interested: {zh: "有意向", en: "interested"}
reply.conditional: {zh: "有条件", en: "interested, on conditions"}
reply.question: {zh: "想了解更多", en: "wants to know more"}
reply.terms: {zh: "谈价格或条款", en: "about price or terms"}
reply.later: {zh: "以后再说", en: "not now"}
reply.declined: {zh: "婉拒", en: "declined"}
reply.opt_out: {zh: "退订", en: "opted out"}
reply.automatic: {zh: "像是自动回复", en: "looks automatic"}

letter.opt_out: {zh: "如不想再收到我们的邮件，请回复“退订”。", en: "To get no more mail from us, reply \"unsubscribe\"."}
