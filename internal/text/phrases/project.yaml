customer.create: { zh: "新客户", en: "New customer" }
customer.change: { zh: "改客户", en: "Change customer" }
customer.saved: { zh: "客户已保存", en: "Customer saved" }
customer.industry: { zh: "行业", en: "Industry" }
customer.notes: { zh: "内部备注", en: "Internal notes" }
customer.markup: { zh: "加价率", en: "Markup" }
customer.lookalike: { zh: "已有名字相近的客户「%s」，这会另建一个", en: "There is already a customer called “%s”. This adds another." }

project.create: { zh: "新项目", en: "New project" }
project.change: { zh: "改项目", en: "Change project" }
project.saved: { zh: "项目已保存", en: "Project saved" }
project.status: { zh: "进展", en: "Status" }
project.list: { zh: "项目", en: "Projects" }
project.list_empty: { zh: "还没有项目。说客户和项目名就能建一个。", en: "No projects yet. Name a customer and a project to start one." }
project.name: { zh: "名称", en: "Name" }
project.aliases: { zh: "别名", en: "Also called" }
project.owner: { zh: "负责人", en: "Owner" }
project.owned_by: { zh: "负责人 %s", en: "Owner: %s" }
project.team: { zh: "成员", en: "Team" }
project.credit_cap: { zh: "点数额度", en: "Credit cap" }
project.credits: { zh: "%d 点", en: "%d credits", one: "%d credit" }
project.rates: { zh: "汇率", en: "Exchange rates" }
project.bad_rate:
  zh: "看不懂汇率「%s」。可以写 1 USD = 7.2 CNY。"
  en: "I can't read “%s” as an exchange rate. Write it like 1 USD = 7.2 CNY."
project.no_rate:
  zh: "这个项目还没定 %s 和 %s 的汇率。告诉我汇率就能换算。"
  en: "This project has no rate between %s and %s. State one, and I can convert."
project.state: { zh: "状态", en: "State" }
project.is_open: { zh: "进行中", en: "open" }
project.is_closed: { zh: "已结束", en: "closed" }
project.round:
  zh: "第 %[2]d 批已确认 · %[1]d 位 · %[3]s"
  en: "Round %[2]d confirmed · %[1]d creators · %[3]s"
  one: "Round %[2]d confirmed · %[1]d creator · %[3]s"
project.lookalike: { zh: "已有名字相近的项目「%s」，这会另建一个", en: "There is already a project called “%s”. This adds another." }
project.name_taken: { zh: "「%s」已是「%s」的名字或别名。", en: "“%s” is already a name of “%s”." }
project.bad_name: { zh: "名字要有文字或数字，且不超过 %d 个字。", en: "A name needs a letter or digit, and at most %d characters." }
project.text_too_long: { zh: "这段文字超过了 %d 字的上限。", en: "That text is over the limit of %d characters." }
project.bad_percent:
  zh: "看不懂百分比「%s」。请写 0 到 %d 之间的数，如 20%%。"
  en: "I can't read “%s” as a percentage. Write one from 0 to %d, such as 20%%."
project.list_too_long: { zh: "一个列表最多 %d 项。", en: "A list can have at most %d items." }
project.negative_credits: { zh: "点数额度不能是负数。", en: "A credit cap cannot be negative." }
project.not_a_manager: { zh: "%s 是%s，不能加入项目。", en: "%s has the %s role, and so cannot be on a project's team." }
project.owner_only:
  zh: "负责人、成员、额度和结束项目，只有负责人 %s 或管理员能改。"
  en: "Only the owner, %s, or an admin can change a project's owner, team or credit cap, or close it."
project.see_outreach: { zh: "看建联", en: "Outreach" }
project.was_closed: { zh: "项目已结束", en: "Project closed" }
