about: A client's verdict arrives in the manager's DM, and their next words are still about the project that they were on, until they quote it.
language: zh
setup:
  - {user: admin, tool: save_member, args: {member: client, new: true, role: client, customer: 华为}}
  - {tool: save_project, args: {customer: 岚屿, name: 海外推广}}
  - {tool: add_candidates, args: {project: 海外推广, creators: [PixelOtter]}}
  - {tool: add_candidates, args: {project: Mate 90, creators: [PixelHeron]}}
  - {tool: record_creator_review, args: {project: Mate 90, creators: [1]}}
  - {tool: confirm_shortlist, args: {project: Mate 90}}
steps:
  - chat: 华为对接群
    user: admin
    say: 这个群是华为的客户群，绑一下
    script: [{tool: save_group, args: {customer: 华为}}]
  - {chat: 华为对接群, user: admin, click: approve}
  - say: Mate 90 第一批发客户群
    script: [{tool: send_round}]
  - click: approve
  - say: 看下海外推广的候选
    script: [{tool: list_candidates, args: {final: true}}]
  - chat: 华为对接群
    outsiders: true
    user: client
    say: 1要
    script: [{tool: sign_off, args: {creators: [1], decision: approved}}]
  - {chat: 华为对接群, user: client, click: approve}
  - say: 1过
    script: [{tool: record_creator_review, args: {creators: [1]}}]
    expect: {card: [海外推广, PixelOtter], hides: [Mate 90], sent: [Posted unasked]}
  - say: 这位对客4200刀
    quote: 客户已回复
    script: [{tool: record_quotes, args: {quotes: [{creator: 1, client_price: 4200刀}]}}]
    expect: {card: [Mate 90, PixelHeron], hides: [PixelOtter]}
