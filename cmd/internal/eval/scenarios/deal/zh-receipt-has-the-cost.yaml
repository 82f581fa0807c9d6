about: A deal's receipt reads back its cost, as agreed, and its terms. The client's room learns neither.
language: zh
focus: Mate 90
setup:
  - {tool: save_project, args: {project: Mate 90, rates: [1 EUR = 1.1 USD]}}
  - {tool: add_candidates, args: {project: Mate 90, creators: [PixelHeron]}}
steps:
  - say: heron 定了，成本3000欧，对客4200刀，独家30天，已经发了 youtu.be/sample-one
    script: [{tool: record_deal, args: {creators: [heron], cost: 3000 EUR, client_price: 4200刀, terms: 独家30天, link: youtu.be/sample-one}}]
  - click: approve
    expect: {card: ['成本 3,000 欧元 · 对客 4,200 美元.*独家30天']}
  - {user: admin, chat: g1, outsiders: true, say: 这个群是华为的, script: [{tool: save_group, args: {customer: 华为}}]}
  - {user: admin, click: approve}
  - chat: g1
    say: Mate 90 到哪了
    script: [{tool: get_project_status, args: {project: Mate 90}}, {say: 已发布 1 条。}]
    expect: {hides: [成本, '3,[03]00', 独家], unsent: ['3,?[03]00', 独家], sent: ['4,200']}
