creator.followers: { zh: "%s粉", en: "%s followers" }
creator.followers_unknown: { zh: "粉丝未知", en: "followers unknown" }
creator.audience: { zh: "受众%s", en: "audience in %s" }
creator.email: { zh: "邮箱 %s", en: "Email %s" }
creator.phone: { zh: "电话 %s", en: "Phone %s" }
creator.chat: { zh: "其他联系方式 %s", en: "Other contact %s" }
creator.by_views: { zh: "(赞+评)÷播放", en: "(likes + comments) ÷ views" }
creator.by_followers: { zh: "(赞+评)÷粉丝", en: "(likes + comments) ÷ followers" }
creator.stated: { zh: "来源未注明算法", en: "formula not given" }
creator.amateur: { zh: "素人", en: "amateur" }
creator.nano: { zh: "KOC", en: "nano" }
creator.micro: { zh: "尾部", en: "micro" }
creator.mid: { zh: "腰部", en: "mid-tier" }
creator.macro: { zh: "肩部", en: "macro" }
creator.mega: { zh: "头部", en: "mega" }
