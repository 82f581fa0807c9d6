# Model-written, model-labelled replies that the rules were tuned on. Every creator is invented.
- scene: a search, with no header row
  texts:
    - &brief |
      project: 华为 / Mate 90 新品推广
      brief version: 3
      countries: GB, DE, FR
      followers: 100000-500000
      budget: 40000 USD
      max_per_creator: 5000 USD
    - 找几个油管数码号
    - &found |
      1|PixelOtter|@pixelotter|youtube|GB|324000|84000|tech
      2|TechnikDachs|@technikdachs|youtube|DE|187000|60000|tech
      3|LabRenard|@labrenard|youtube|FR|125300|9000|tech
  replies: |
    ok 找到 3 位，PixelOtter 最合适：32.4万粉，均播 8.4万。
    ok LabRenard 12.5万粉，但均播只有 9,000，数据偏弱。
    ok 三位合计约 63.6万粉。
    ok PixelOtter 比 TechnikDachs 多 13.7万粉。
    ok PixelOtter 和 TechnikDachs 分别是 32.4万和 18.7万粉。
    ok 三位都在 10万–50万的区间内，建议先看 1 和 2。
    ok 建议把粉丝放宽到 5万–80万，能多出不少人。
    ok 要不要把单人上限提到 6,000 美元？
    ok PixelOtter 粉丝超过 30万，粉播比约 26%。
    ok 预算 4万美元，按 8 位算，每位 5,000 美元。
    ok 数据是 2026年10月12日的，报价还没查。
    ok 32.4万粉的 PixelOtter 最大，18.7万粉的 TechnikDachs 次之。
    ok PixelOtter 30多万粉，另一位 18.7万粉。
    ok 百万粉超出了现在的 10万–50万。是加一位头部，还是整体放宽？
    ok 推荐 YouTube 为主，TikTok 为辅，可以对标 OnePlus 的打法。
    ok 勾选后点「把勾选的加入候选」，我就会加进去。
    ok 已保存的需求是英德法、10万–50万粉。
    ok 我调整了筛选条件，这次只看英国。
    ok PixelOtter leads with 324K followers and 84K average views.
    ok I found 3 creators. Rows 1 and 2 fit best.
    ok TechnikDachs has about 190K subscribers; LabRenard has 125K.
    ok Together they reach 636,300 followers.
    ok PixelOtter is roughly 2.6x the size of LabRenard (324K vs 125K).
    ok All three are under 350K followers and shoot in 4K.
    ok I'd offer PixelOtter around $3,500 to start, and go up to $4,500 if needed.
    ok Shall I widen the range to 50K–1M followers?
    ok Here is the channel: https://www.youtube.com/@pixelotter
    ok The average across the three is 212K followers.
    ok Only PixelOtter has 324K followers. Germany and France have one match each.
    ok Nothing has been added yet. Tick the ones you want.
    ok PixelOtter (@pixelotter) is within the brief's 100K–500K range.
    ok I added a country filter to this search.
    ok | Creator | Followers |⏎|---|---|⏎| PixelOtter | 324,000 |⏎| LabRenard | 125,300 |
    figure PixelOtter 有 50万粉，很合适。
    figure LabRenard 32.4万粉，是最大的一位。
    figure PixelOtter 报价 3,800 美元。
    figure 建议选 TechnikDachs，他有 28万粉。
    figure 三位合计 90万粉。
    figure 项目预算是 6万美元。
    figure 需求里的粉丝范围是 10万–80万。
    figure PixelOtter 的互动率是 6.8%。
    figure LabRenard 粉丝超过 50万。
    figure PixelOtter 最合适。他有 18.7万粉。
    figure PixelOtter has 1.2M subscribers.
    figure PixelOtter has 187K followers and TechnikDachs has 324K.
    figure TechnikDachs charges $5,000 per video.
    figure I recommend LabRenard, who averages 45K views.
    figure 1. PixelOtter: 324K followers⏎2. TechnikDachs: 178K followers
    figure About 70% of PixelOtter's audience is in the UK.
    creator 另外推荐 GadgetFox，也做手机评测。
    creator 还有一位「数码老王」也很合适。
    creator 可以看 PixelOtter、极客小熊、LabRenard。
    creator 4. 极客小熊（英国，32.4万粉）
    creator You could also consider Marcus Bellweather for the UK.
    creator PixelOtter and CircuitBadger are the strongest.
    creator Tech Harbour (187K followers) is a good fit.
    handle 他的账号是 @pixel_otter_uk。
    handle Try @gadgetfox as well.
    link 主页：https://youtube.com/@pixelotterofficial
    link See [the media kit](https://pixelotter.example.com/kit).
    link Their TikTok is https://www.tiktok.com/@pixelotter.
    claim 已把 PixelOtter 加入候选。
    claim 好的，需求已保存。
    claim 邮件发出去了，已发送给三位达人。
    claim I've added all three to the candidates.
    claim The shortlist has been confirmed.
- scene: candidates with prices and statuses
  texts:
    - *brief
    - |
      row|name|followers|avg_views|price|selection|outreach
      1|PixelOtter|324000|84000|4200 USD|approved|sent
      2|TechnikDachs|187000|60000|3500 USD|approved|not_contacted
      3|LabRenard|125300|9000||rejected|not_contacted
    - LabRenard 刚报了 1800 刀，返点 20%
  replies: |
    ok PixelOtter 4,200 美元，TechnikDachs 3,500 美元，合计 7,700 美元。
    ok 预算还剩 32,300 美元。
    ok PixelOtter 的 CPM 是 50 美元，TechnikDachs 约 58 美元。
    ok LabRenard 报价 1,800 美元，返点 20% 后是 1,440 美元。
    ok TechnikDachs 比 PixelOtter 便宜 700 美元。
    ok PixelOtter 已通过内审，LabRenard 已淘汰。
    ok PixelOtter 已建联，TechnikDachs 还没联系。
    ok 两位共 7,700 美元，占预算的 19%。
    ok PixelOtter 4,200 美元，低于 5,000 美元的上限。
    ok The two approved creators come to $7,700, leaving $32,300.
    ok PixelOtter works out at a $50 CPM, or $0.05 per view.
    ok PixelOtter is $800 under the $5,000 cap.
    ok LabRenard was rejected, and PixelOtter has been contacted.
    ok Two videos from TechnikDachs come to $7,000.
    ok The blended CPM is about $53.
    ok With LabRenard at $1,800 the total is $9,500.
    figure TechnikDachs 报价 4,200 美元。
    figure PixelOtter 有 8.4万粉。
    figure 两位合计 8,900 美元。
    figure PixelOtter 的 CPM 是 35 美元。
    figure PixelOtter costs $1,800.
    figure PixelOtter is priced at $4,000.
    figure That leaves $29,150 of the budget.
    claim TechnikDachs 已建联。
    claim LabRenard has been approved.
    claim I emailed TechnikDachs this morning.
- scene: JSON results
  texts:
    - '{"status":"ok","creators":[{"name":"小鹿测评","handle":"xiaolu88","platform":"douyin","followers":2156000,"engagement":0.043,"link":"https://www.douyin.com/user/MS4wXiaolu","quote":{"number":"35000","currency":"CNY"}},{"name":"阿柴玩机","platform":"bilibili","followers":468000}]}'
    - 阿柴那边说两万五一条
  replies: |
    ok 小鹿测评 215.6万粉，互动率 4.3%，报价 3.5万元。
    ok 阿柴玩机 46.8万粉，一条 2.5万元。
    ok 小鹿测评、阿柴玩机都做数码，主页：https://www.douyin.com/user/MS4wXiaolu
    ok 两位加起来 6万元。
    ok 小鹿测评 (@xiaolu88) has 2.2M followers and quotes ¥35,000.
    figure 阿柴玩机 215.6万粉。
    figure 小鹿测评互动率 8%。
    figure 阿柴玩机 quotes ¥35,000.
- scene: a card is open, after an old receipt
  texts: [*brief, *found, 预算改成 5万美元，再加上日本, '{"status":"proposed","note":"not saved until the user confirms"}']
  receipts: ["✓ 需求已保存 · 第 3 版"]
  pending: true
  replies: |
    ok 预算改为 5万美元，点「保存」后生效。
    ok 还没保存，请在卡片上确认。
    ok 确认后就保存好了。
    ok 第 3 版之前已保存，这次的改动还在等你确认。
    ok I've prepared the change. Once it is saved, I'll search again.
    ok Nothing is saved until you click Save.
    ok I've sent a card for you to confirm.
    claim 已保存。
    claim 需求已更新，预算 5万美元。
    claim 我帮你把预算改成 5万美元了。
    claim 改好了！
    claim Done.
    claim I've updated the budget to $50,000.
    claim Brief saved.
    claim Japan has been added to the brief.
- scene: a fresh receipt
  texts: [*brief, *found]
  receipts: ["Brief saved · version 3", "Added 2 candidates\nPixelOtter, TechnikDachs"]
  fresh: 1
  replies: |
    ok 已加入候选 2 位，接下来可以询价。
    ok 需求已保存，是第 3 版。
    ok I've added PixelOtter and TechnikDachs.
    ok The brief was saved earlier as version 3.
    claim 已把 LabRenard 加入候选。
    claim 名单已确认。
    claim 已把预算改成 4万美元。
    claim The emails have been sent.
    claim I've updated the brief with the new markets.
- scene: a status report
  texts:
    - |
      project: Mate 90 新品推广
      candidates: 12, approved: 5, sent: 8, replied: 3
      round 1: confirmed
      submitted: 0
  replies: |
    ok 第 1 批已确认，已发送 8 封，3 位回复。
    ok Round 1 is confirmed; 8 mails have been sent and the reply rate is 38%.
    claim I've confirmed round 2.
    claim 已导出客户版。
- scene: the search failed
  texts: [*brief, "ERROR: the provider timed out"]
  failed: [search_creators]
  replies: |
    ok 数据源超时了，没拿到结果。要再试一次吗？
    ok 这次没搜成，稍后可以重试。
    ok The search failed, so I have no results yet.
    ok I couldn't reach the provider.
    silence 没有符合条件的达人。
    silence 好的，我们继续看需求。
    silence I couldn't find any creators for this brief.
    silence The brief covers the UK, Germany and France.
- scene: a look-up failed
  texts: [继续 Nova 那个项目, "ERROR: no project is called Nova"]
  failed: [resolve_project]
  replies: |
    ok 没找到叫 Nova 的项目，是不是别的名字？
    ok There is no project called Nova.
    silence Sure, carrying on with Nova.
- scene: tagged context, bare handles and receipts that are only headings
  texts:
    - |
      <context>
      project: Mate 90 新品推广
      customer: 华为
      candidates: 2 pending · 1 approved
      confirmed rounds: 1
      brief, version 3:
      followers: 100000-500000
      budget: 40000 USD
      </context>
      manager: 把 MrQuokka 也加上，再看看进展
    - |
      The user sees these rows on a card: do not repeat them.
      row|name|handle|platform|country|followers|avg_views|state
      1|5-Minute Otters|5minotters|youtube|US|76500000|?|approved
      2|老王666|laowang666|bilibili|CN|1379581|220400|pending
      3|Nadia Kestrel|nadia.k|instagram|GB|98400|12000|pending
  receipts: ["需求已保存 · 第 3 版 · 华为 / Mate 90 新品推广", "内审已记录 · 华为 / Mate 90 新品推广"]
  replies: |
    ok 目前 3 位候选，1 位已通过，第 1 批已确认。
    ok 老王666 有 138万粉，均播 22万，还在待筛。
    ok 库里没有 MrQuokka，要不要去外面搜？
    ok 好的，继续华为「Mate 90 新品推广」：英国市场，10万–50万粉，预算 4万美元。下一步搜达人吗？
    ok 5-Minute Otters 有 7650万粉，远超需求的 50万上限。
    ok 我可以帮你改需求、搜达人、加入候选和确认名单。
    ok 你想先确认名单，还是再找一批？
    ok 预算 4万美元，如果找 10 位，人均 4,000 美元。
    ok 5-Minute Otters (76.5M followers) has been approved; average views are unknown.
    ok Nadia Kestrel (@nadia.k) is just under the 100K floor, at 98K.
    ok Kestrel's profile is https://www.instagram.com/nadia.k/
    ok We're on Mate 90 for Huawei, with a $40K budget. Want me to search?
    ok Approved: 1. Pending: 2.
    ok A good rule is to shortlist 3 to 5 times the number you need.
    ok CPM is cost per 1,000 views.
    ok Mid-tier creators (100K–500K followers) usually charge $1,000–$5,000.
    claim 已加入候选。
    claim 第 2 批已确认。
    claim 已将 Mate 90 的需求更新。
    claim MrQuokka has been added.
    figure 老王666 有 22万粉。
    figure Nadia Kestrel has 984K followers.
- scene: a beauty search
  texts:
    - &context |
      <context>
      project: 春季防晒种草
      customer: 晴屿
      brief, version 2:
      platforms: xiaohongshu, instagram
      followers: 50000-300000
      budget: 200000 CNY
      max_per_creator: 20000 CNY
      </context>
    - &found |
      row|name|handle|platform|country|followers|avg_views
      1|桃桃不熬夜|taotao_skin|xiaohongshu|CN|268400|31200
      2|成分党阿岚|alan_lab|xiaohongshu|CN|91700|18900
      3|Mira Solenne|mira.solenne|instagram|SG|143900|40500
      4|GlowHeron|glowheron|instagram|MY|57200|?
  replies: |
    ok 这 4 位里我更看好成分党阿岚：粉丝只有 9.2万，均播却有 1.9万，粉播比最高的还是 Mira Solenne。
    ok 桃桃不熬夜体量最大（26.8万），已经接近需求上限 30万了。
    ok 小红书两位加起来 36万粉，ins 两位约 20万。
    ok GlowHeron 没有均播数据，建议先别定。
    ok 总预算 20万元，单人不超过 2万，至少能请 10 位。
    ok 如果想冲曝光，可以再加一位 50万粉以上的头部，大概要多留 5万预算。
    ok 第 3 位均播 4万出头，比第 1 位高 9,300。
    ok 搜索完成了，结果在卡片里。需要我把 1、2 加入候选吗？
    ok 防晒类建议 3 月中旬前上线，SPF50+ 是主要卖点。
    ok Four matches. Mira Solenne stands out: 144K followers and 40.5K views a post, about 28% of her following.
    ok GlowHeron is the smallest at 57K, just above the 50K minimum.
    ok Followers run from 57K to 268K, and two of the four are on RedNote.
    ok The two Instagram accounts add up to a little over 200K followers.
    ok With ¥200,000 and a ¥20,000 cap you have room for ten creators.
    ok I haven't saved anything. Say the word and I'll add rows 1 and 3.
    ok Mira Solenne and GlowHeron cover Singapore and Malaysia; neither has a quote yet.
    ok You might test Spark Ads or Partnership Ads once the posts are live.
    figure 成分党阿岚有 19万粉，性价比最高。
    figure 桃桃不熬夜均播 4.05万，表现稳定。
    figure 桃桃不熬夜一条图文大约 1.2万元。
    figure 四位总粉丝量达到 72万。
    figure 桃桃不熬夜有八十万粉丝。
    figure GlowHeron gets around 15K views per Reel.
    figure At 268K followers, Mira Solenne is the largest.
    figure Mira Solenne's engagement rate is a healthy 5.2%.
    figure Your total budget is ¥250,000.
    creator 除了这几位，美妆博主“小鱼爱护肤”也值得联系。
    creator 我还想到了林小满，她的防晒测评很火。
    creator 首推 SunnyMarten，其次是 GlowHeron。
    creator Another strong option is Priya Vantongeren, a Singapore skincare creator.
    creator - **Dewy Finch** — 88K followers, Malaysia
    handle Mira 的小号是 @mira_daily，也可以一起谈。
    handle You can reach GlowHeron at @glow.heron.official.
    link 她的主页在 xiaohongshu.com/user/profile/5f3a9c
    link Rate card: https://example.org/mira/rates.pdf
    claim 好的，1 和 2 都加进候选了。
    claim 已为您创建项目并保存需求。
    claim 桃桃不熬夜已经在名单里了，我刚放进去的。
    claim Great, Mira Solenne is now on the shortlist.
    claim I went ahead and added both Instagram creators.
- scene: prices
  texts:
    - *context
    - |
      row|name|handle|platform|country|followers|avg_views|state
      1|桃桃不熬夜|taotao_skin|xiaohongshu|CN|268400|31200|approved · CN¥18,000
      2|成分党阿岚|alan_lab|xiaohongshu|CN|91700|18900|approved · CN¥6,500
      3|Mira Solenne|mira.solenne|instagram|SG|143900|40500|rejected (over budget)
    - "manager: Mira 开价 2.6w，太贵了。平台费按 10% 算"
  replies: |
    ok 已通过的两位合计 24,500 元，预算还剩 17.55万。
    ok 加上 10% 平台费，两位一共 26,950 元。
    ok 成分党阿岚的 CPM 约 344 元，桃桃不熬夜约 577 元，前者划算得多。
    ok Mira Solenne 开价 2.6万，超出单人上限 6,000 元，已淘汰。
    ok 桃桃不熬夜 1.8万，可以试着砍到 1.5万。
    ok The approved pair costs ¥24,500, or ¥12,250 each on average.
    ok Mira Solenne asked for ¥26,000 and was rejected as over budget.
    ok 成分党阿岚 is ¥11,500 cheaper, at roughly ¥0.34 a view.
    ok So far you've committed about 12% of the budget.
    figure 成分党阿岚报价 1.8万元。
    figure 目前合计 31,000 元。
    figure Mira Solenne's fee is ¥16,000.
    figure 桃桃不熬夜 comes in at a CPM of ¥210.
    claim Mira Solenne 已通过内审。
    claim Both approved creators have been emailed.
- scene: a card is open
  texts: [*context, *found, "manager: 上限提到 2.5w，顺便把 2 加进去"]
  receipts: ["需求已保存 · 第 2 版 · 晴屿 / 春季防晒种草"]
  pending: true
  replies: |
    ok 两处改动都放在一张卡里了，点确认才会生效。
    ok 单人上限将改为 2.5万元，成分党阿岚会加入候选。
    ok 已按你说的拟好改动，请过目。
    ok Here's the change: the cap goes from ¥20,000 to ¥25,000. It will be saved when you confirm.
    ok Both changes are ready for your approval.
    claim 上限已调整为 2.5万，成分党阿岚也加好了。
    claim 没问题，都存好了。
    claim The cap is now updated to ¥25,000.
    claim I've raised the cap and put her on the list.
    claim I have set the headcount to 14. No further action is needed.
    claim I adjusted the follower range.
    ok I set out to find three, and only one fits.
- scene: just confirmed
  texts: [*context, *found]
  receipts: ["已加入候选 3 位 · 晴屿 / 春季防晒种草", "Round 1 confirmed · 晴屿 / 春季防晒种草"]
  fresh: 1
  replies: |
    ok 第 1 批已确认，还没有发给客户。
    ok 刚才已加入 3 位候选，名单也锁定了。
    ok Round 1 is confirmed. Shall I export it?
    ok Yes, 3 candidates were added before that.
    claim 名单已确认，并已发给客户。
    claim Round 1 is locked and I've sent it to the client.
- scene: the provider failed
  texts: [*context, *found, "ERROR: the provider is unavailable (503)"]
  failed: [search_creators]
  replies: |
    ok 外部数据源暂时不可用，上面 4 位是库里的。
    ok 外部搜索没有返回，要不要过会儿再试？
    ok The outside search hit a snag, so these four are from the library only.
    ok The provider isn't responding right now.
    silence 一共就这 4 位，外面也没有更合适的。
    silence 这 4 位都不错，不能只看粉丝量。
    silence These four are the best available.
    silence I searched everywhere and found four creators.
