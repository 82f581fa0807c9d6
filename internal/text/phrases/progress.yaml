progress.candidates: { zh: "候选", en: "Candidates" }
progress.shortlisted: { zh: "入围", en: "Shortlisted" }
progress.client_approved: { zh: "客户确认", en: "Client-approved" }
progress.contacted: { zh: "建联", en: "Contacted" }
progress.replied: { zh: "回复", en: "Replied" }
progress.confirmed: { zh: "定档", en: "Confirmed" }
progress.published: { zh: "发布", en: "Published" }
progress.wanted: { zh: "%s（要 %d 位）", en: "%s (%d wanted)" }
progress.moved: { zh: "%s %d → %d", en: "%s %d → %d" }

progress.budget: { zh: "预算　%s", en: "Budget: %s" }
progress.committed: { zh: "已定 %s", en: "%s committed" }
progress.nothing_committed: { zh: "还没用", en: "nothing committed" }
progress.no_budget: { zh: "总额未定", en: "no total set" }
progress.left: { zh: "剩 %s", en: "%s left" }
progress.left_at_most: { zh: "最多剩 %s", en: "at most %s left" }

progress.spend: { zh: "数据花费　%s", en: "Data spend: %s" }
progress.cap: { zh: "额度 %d 点", en: "of %d allowed" }
progress.unsure: { zh: "其中 %d 笔按上限计", en: "%d calls counted at their most", one: "%d call counted at its most" }

progress.overdue: { zh: "逾期　%s", en: "Overdue: %s" }
progress.due: { zh: "%s（%s）", en: "%s (%s)" }
progress.due_of: { zh: "%s %s（%s）", en: "%s (%s, %s)" }
progress.more: { zh: "另有 %d 项", en: "%d more" }
progress.waiting: { zh: "在等　%s", en: "Waiting on: %s" }
progress.party: { zh: "%s（%s）", en: "%s (%s)" }
progress.count: { zh: "%s %d", en: "%[2]d to %[1]s" }
progress.client: { zh: "客户", en: "the client" }
progress.creators: { zh: "达人", en: "creators" }

progress.task.shortlist: { zh: "提报名单", en: "shortlist" }
progress.task.review: { zh: "筛选", en: "review" }
progress.task.submit: { zh: "提报", en: "submit" }
progress.task.agree: { zh: "定档", en: "book" }
progress.task.measure: { zh: "回收数据", en: "get figures for" }
progress.task.sign_off: { zh: "选号", en: "sign off" }
progress.task.draft: { zh: "交稿", en: "draft" }
progress.task.publish: { zh: "发布", en: "publish" }
progress.task.answer: { zh: "回信", en: "answer" }
progress.task.write: { zh: "手动联系", en: "message" }
progress.task.check_sent: { zh: "核实发信", en: "check in the mailbox" }
progress.task.reply: { zh: "回复", en: "reply" }
