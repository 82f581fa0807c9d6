about: A button on the closing report sends the client's copy to their room, with no cost in it. Figures that changed after the preview are shown again first.
language: zh
setup:
  - {tool: add_candidates, args: {project: Mate 90, creators: [PixelHeron]}}
  - tool: record_deal
    args: {project: Mate 90, creators: [PixelHeron], cost: 7771 USD, client_price: 9000 USD, link: youtu.be/sample-one, figures: 播放39万}
steps:
  - chat: 华为对接群
    user: admin
    say: 这个群是华为的客户群，绑一下
    script: [{tool: save_group, args: {customer: 华为}}]
  - {chat: 华为对接群, user: admin, click: approve}
  - say: Mate 90 出结案报告
    script: [{tool: closing_report, args: {final: true}}]
    expect: {card: ['7,771']}
  - click: 发给客户
    expect: {proposes: true, card: [把结案报告发给客户, '390,000'], hides: ['7,771', 毛利], model_calls: 0}
  - chat: 内部群
    say: Mate 90 的 PixelHeron 播放到41万了
    script: [{tool: record_deal, args: {project: Mate 90, creators: [PixelHeron], figures: 播放41万}}]
  - {chat: 内部群, click: approve}
  - click: approve
    expect: {applied: [], proposes: true, card: ['410,000']}
  - click: approve
    expect: {card: [已发往客户群, '410,000'], hides: ['7,771', 毛利], model_calls: 0}
expect:
  applied: [save_group, record_deal, send_report]
