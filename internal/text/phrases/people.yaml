member.list: { zh: "成员", en: "Members" }
member.add: { zh: "新成员", en: "New member" }
member.change: { zh: "改成员", en: "Change member" }
member.remove: { zh: "移除成员", en: "Remove member" }
member.saved: { zh: "成员已保存", en: "Member saved" }
member.removed: { zh: "成员已移除", en: "Member removed" }
member.role: { zh: "角色", en: "Role" }
member.language: { zh: "语言", en: "Language" }
member.zone: { zh: "时区", en: "Time zone" }
member.incomplete: { zh: "新成员要有名字和角色。", en: "A new member needs a name and a role." }
member.unlinked: { zh: "没有关联飞书或 Slack 账号，对方还不能在那里找我", en: "No Feishu or Slack account is linked, so I will not know them there" }
member.declared:
  zh: "%s 写在配置文件里，角色、账号和去留要在那里改。"
  en: "%s is listed in the config file, so their role and accounts are changed there."
member.bad_zone: { zh: "不认识时区「%s」，请写成 Asia/Shanghai 这样。", en: "“%s” is not a time zone. Write it like Europe/London." }
member.client_needs_customer: { zh: "客户方的人要说明属于哪个客户。", en: "A client needs the customer that they work for." }
member.identity_taken: { zh: "这个账号已经属于 %s。", en: "That account already belongs to %s." }
member.last_admin: { zh: "至少要留一位管理员。", en: "At least one admin must remain." }

group.change: { zh: "群设置", en: "Chat settings" }
group.saved: { zh: "群设置已保存", en: "Chat settings saved" }
group.name: { zh: "你刚发言的群", en: "the chat where you last spoke" }
group.customer: { zh: "绑定客户", en: "Shared with" }
group.project: { zh: "固定项目", en: "Pinned project" }
group.will_see:
  zh: "群里所有人都会看到该客户的项目和需求，看不到其他客户、候选、花费和内部备注"
  en: "Everyone in it will see this customer's projects and briefs, but no other customer, candidate, spend or internal note"
group.already_bound: { zh: "这个群已绑定「%s」。确实要换客户，请先解绑。", en: "This chat is shared with “%s”. If it really changes customer, stop that first." }
group.say_it_there: { zh: "请在要设置的那个群里 @我 说。", en: "Mention me and say that in the chat that you mean." }
group.other_customer: { zh: "「%s」不是这个群所绑定客户的项目。", en: "“%s” is not a project of the customer that this chat is shared with." }
