deal.negotiating: { zh: "洽谈中", en: "negotiating" }
deal.confirmed: { zh: "已定档", en: "confirmed" }
deal.in_production: { zh: "执行中", en: "in production" }
deal.published: { zh: "已发布", en: "published" }
deal.completed: { zh: "已结案", en: "completed" }
deal.declined: { zh: "婉拒", en: "declined" }
deal.cancelled: { zh: "已取消", en: "cancelled" }

deal.illegal_move: { zh: "%s 现在是「%s」，不能直接变成「%s」。", en: "The deal with %s is %s, and cannot become %s from there." }
deal.needs_links: { zh: "%s 还有内容没有发布链接，不能算「%s」。先给我链接。", en: "A post by %s has no published link, so the deal cannot be %s. Give me the link first." }
deal.is_out:
  zh: "%s 已有内容发布，不能算「%s」。链接记错了可以清掉；剩下的不做了，就改交付内容。"
  en: "%s has already published, so the deal cannot be %s. Clear a link that is wrong, or drop the deliverables that are off."
deal.same_format: { zh: "有两项交付都叫「%s」。请区分开，如 视频1、视频2。", en: "Two deliverables are called “%s”. Tell them apart, as in video 1 and video 2." }
deal.drops_post: { zh: "%s 已经发布，不能从交付内容里去掉。", en: "%s is published, and so stays among the deliverables." }
deal.which_post: { zh: "是 %s 的哪一项？有：%s。", en: "Which of the posts by %s? There are: %s." }
deal.bad_figures:
  zh: "看不懂数据「%s」。可以写：播放12.5万 点赞3400 评论210。"
  en: "I can't read “%s” as figures. Write them like: 125k views, 3,400 likes, 210 comments."
deal.needs_comments: { zh: "赞藏要加上评论数才是互动量，请一起给。", en: "Likes and saves as one number (赞藏) need the comments too." }

metric.views: { zh: "播放", en: "Views" }
metric.reads: { zh: "阅读", en: "Views" }
metric.likes: { zh: "点赞", en: "Likes" }
metric.comments: { zh: "评论", en: "Comments" }
metric.shares: { zh: "分享", en: "Shares" }
metric.saves: { zh: "收藏", en: "Saves" }
metric.engagements: { zh: "互动", en: "Engagements" }
metric.clicks: { zh: "点击", en: "Clicks" }
metric.orders: { zh: "订单", en: "Orders" }
metric.from_sheet: { zh: "表格", en: "Sheet" }
metric.from_chat: { zh: "手工录入", en: "Chat" }
