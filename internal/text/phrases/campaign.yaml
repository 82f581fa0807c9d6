role.admin: { zh: "管理员", en: "admin" }
role.manager: { zh: "客户经理", en: "manager" }
role.viewer: { zh: "只读成员", en: "viewer" }
role.client: { zh: "客户", en: "client" }

project.closed:
  zh: "「%s」已结束。要继续，先重新开启这个项目。"
  en: "“%s” is closed. Reopen it first."

range.from: { zh: "%s以上", en: "%s+" }
range.up_to: { zh: "%s以下", en: "up to %s" }

selection.pending: { zh: "待筛", en: "to review" }
selection.approved: { zh: "内审通过", en: "approved" }
selection.rejected: { zh: "淘汰", en: "rejected" }
selection.maybe: { zh: "待定", en: "maybe" }
selection.shortlisted: { zh: "已入名单", en: "shortlisted" }
selection.submitted: { zh: "已提报", en: "submitted" }
selection.client_approved: { zh: "客户确认", en: "client approved" }
selection.client_rejected: { zh: "客户 pass", en: "client rejected" }
selection.backup: { zh: "备选", en: "backup" }
pipeline.empty: { zh: "还没有候选", en: "No candidates yet" }
pipeline.count: { zh: "%[2]s %[1]d", en: "%d %s" }

candidate.frozen:
  zh: "%s 已在确认过的第 %d 批里，不能再改。"
  en: "%s is in round %d, which is confirmed and cannot change."
candidate.not_approved:
  zh: "%s 现在是「%s」，内审通过后才能进名单。"
  en: "%s is marked “%s”. Only approved candidates can join a shortlist."
candidate.no_such_quote:
  zh: "%s 没有这种形式的报价。请给出价格。"
  en: "%s has no quote for that format. Give a price."
pitch.dates: { zh: "档期 %s", en: "available %s" }
