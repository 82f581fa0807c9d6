about: A contact that is asked for in a group goes to the manager's DM, and never to the group or the model.
language: zh
files:
  roster.csv: |
    昵称,平台,账号ID,微信
    试色小鸮,小红书,sample~owl,owl_wx2027
setup:
  - {tool: import_creators, file: roster.csv}
  - tool: add_candidates
    args: {project: 春季上新种草, creators: [试色小鸮]}
focus: 春季上新种草
steps:
  - chat: team
    say: 试色小鸮的微信是多少？我去加她
    script:
      - tool: get_outreach
        args: {creators: [试色小鸮]}
      - say: 点卡片上的按钮，联系方式会发到你的私聊。
  - chat: team
    click: 查看联系方式
    expect:
      hides: [owl_wx2027]
  - say: 加上她了，记一下已联系
    quote: owl_wx2027
    script:
      - tool: manage_outreach
        args: {project: 春季上新种草, action: contacted, creators: [试色小鸮]}
    expect:
      unsent: [owl_wx2027]
  - click: approve
expect:
  applied: [reveal_contact, manage_outreach]
