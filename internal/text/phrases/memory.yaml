memory.remember: { zh: "记住", en: "Remember" }
memory.remembered: { zh: "已记住", en: "Preference saved" }
memory.forget: { zh: "忘掉", en: "Forget" }
memory.forgotten: { zh: "已删除这条偏好", en: "Preference removed" }
memory.list: { zh: "长期偏好", en: "Preferences" }
memory.still_kept: { zh: "还记着：", en: "Still kept:" }
memory.none: { zh: "没有记着的偏好", en: "None are kept" }
memory.bad_length: { zh: "一条偏好要有内容，且不超过 %d 字。", en: "A preference needs some words, and at most %d characters." }
memory.full: { zh: "%s 已有 %d 条偏好，到上限了。先删掉不用的。", en: "%s has %d preferences, which is the limit. Remove one first." }
memory.not_found: { zh: "%s 的偏好里没有这一条。", en: "None of the preferences of %s has those words." }
