shortlist.candidates: { zh: "候选 %d 位", en: "%d candidates", one: "%d candidate" }
shortlist.add: { zh: "加入候选", en: "Add candidates" }
shortlist.add_these: { zh: "加入这 %d 位", en: "Add these %d", one: "Add %d candidate" }
shortlist.added: { zh: "已加入候选 %d 位", en: "Added %d candidates", one: "Added %d candidate" }
shortlist.already_candidates: { zh: "已在候选里：%s", en: "Already in the project: %s" }
shortlist.review: { zh: "内审", en: "Review" }
shortlist.reviewed: { zh: "内审已记录", en: "Review saved" }
shortlist.with_reason: { zh: "%s（%s）", en: "%s (%s)" }
shortlist.in_round: { zh: "入第 %d 批", en: "in round %d" }
shortlist.not_a_candidate: { zh: "%s 还不是这个项目的候选，要先加入。", en: "%s is not a candidate of this project yet. Add them first." }
shortlist.none_approved:
  zh: "还没有内审通过、等着入批的候选。先通过几位再确认。"
  en: "No approved candidate is waiting for a round. Approve some first."
shortlist.confirm: { zh: "确认第 %d 批", en: "Confirm round %d" }
shortlist.confirm_these: { zh: "确认这 %d 位", en: "Confirm these %d", one: "Confirm %d creator" }
shortlist.confirmed: { zh: "第 %d 批已确认", en: "Round %d confirmed" }
shortlist.size: { zh: "共 %d 位", en: "%d creators", one: "%d creator" }
shortlist.locks: { zh: "确认后按需求第 %d 版锁定，不会发给客户", en: "Confirming locks the round to brief version %d. It is not sent to the client." }
shortlist.locks_without_brief: { zh: "确认后锁定，不会发给客户", en: "Confirming locks the round. It is not sent to the client." }

button.approve_ticked: { zh: "通过勾选的", en: "Approve ticked" }
button.reject_ticked: { zh: "淘汰勾选的", en: "Reject ticked" }
button.confirm_approved: { zh: "确认第 %[2]d 批（通过的 %[1]d 位）", en: "Confirm round %[2]d (%[1]d approved)" }
