money.unknown:
  zh: "未知"
  en: "unknown"
money.unreadable:
  zh: "看不懂金额「%s」。可以写成 5000 美元、2万元或 USD 5k。"
  en: "“%s” is not an amount. Write it like $5,000, USD 5k or 20000 CNY."
money.negative:
  zh: "金额不能是负数。"
  en: "An amount cannot be negative."
money.no_currency:
  zh: "这个金额是什么币种？请写明，比如 5000 美元或 2万元。"
  en: "The amount needs a currency, as in $5,000 or 20000 CNY."
money.bad_currency:
  zh: "不认识币种「%s」。请用 USD、CNY 这样的代码。"
  en: "“%s” is not a currency. Use a code such as USD or CNY."
money.mixed:
  zh: "%s 和 %s 是两种币种，没有汇率不能放在一起算。"
  en: "%s and %s are different currencies, and cannot be combined without a rate."
money.unknown_operand:
  zh: "有金额还不知道，算不出来。"
  en: "That cannot be worked out while an amount is unknown."
money.bad_factor:
  zh: "金额不能按「%s」来乘除。"
  en: "An amount cannot be multiplied or divided by “%s”."
