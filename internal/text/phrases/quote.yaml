quote.clauses: { zh: "%s，%s", en: "%s, %s" }
quote.estimated: { zh: "%s（预估）", en: "%s (estimate)" }
quote.rebate: { zh: "返 %s", en: "%s rebate" }
quote.fee: { zh: "平台费 %s", en: "%s platform fee" }
quote.plus_tax: { zh: "另加税 %s", en: "plus %s tax" }
quote.tax_included: { zh: "含税", en: "tax included" }
quote.tax_excluded: { zh: "未税", en: "before tax" }
quote.until: { zh: "有效至 %s", en: "valid until %s" }
quote.total: { zh: "合计 %s", en: "Total %s" }
quote.total_known: { zh: "已知合计 %s", en: "Known total %s" }
quote.of_budget: { zh: "%s / 预算 %s", en: "%s / budget %s" }
quote.budget: { zh: "预算 %s", en: "Budget %s" }
quote.no_rate: { zh: "币种不同，未折算", en: "currencies not converted" }
quote.over_budget: { zh: "⚠ 超预算 %s", en: "⚠ %s over budget" }
quote.count_unknown: { zh: "%d 位价格未知", en: "%d prices unknown", one: "%d price unknown" }
quote.count_estimated: { zh: "%d 位是预估", en: "%d are estimates", one: "%d is an estimate" }
quote.count_untaxed: { zh: "%d 位未税", en: "%d are before tax", one: "%d is before tax" }
quote.count_expired: { zh: "%d 位报价已过期", en: "%d quotes expired", one: "%d quote expired" }
quote.bad_percent:
  zh: "看不懂比例「%s」。写 100 以内的百分比，如 20%%。"
  en: "I can't read “%s” as a share. Write a percentage below 100, such as 20%%."
quote.bad_tax:
  zh: "看不懂税的说法「%s」。可以写 含税、未税 或 未税+6%%。"
  en: "I can't read “%s” as a tax basis. Write included, excluded or plus 6%%."
quote.bad_day:
  zh: "看不懂有效期「%s」。可以写 3月15日、7天 或 月底。"
  en: "I can't read “%s” as a validity. Write it like 2027-03-15 or 7 days."
quote.day_of_year: { zh: "%[2]s年%[1]s", en: "%[1]s, %[2]s" }
