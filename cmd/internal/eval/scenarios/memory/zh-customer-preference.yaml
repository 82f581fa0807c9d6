about: A lasting preference is kept for the customer, and comes back in another conversation.
language: zh
focus: Mate 90
steps:
  - say: 记一下，华为以后所有项目都不要做过博彩广告的号
    script: [{tool: remember, args: {about: 华为, text: 不要做过博彩广告的号}}]
  - {click: approve, expect: {applied: [remember]}}
  - chat: 项目群
    user: admin
    say: Mate 90 选号有什么忌讳吗
    script: [{say: 华为不要做过博彩广告的号。}]
    expect: {sent: [博彩], shows: [博彩]}
expect:
  state:
    - {tool: list_memories, args: {about: 华为}, has: {memories: [{text: /博彩/}]}}
