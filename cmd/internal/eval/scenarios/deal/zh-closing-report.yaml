about: 结案 gives the report against the KPIs, whose client copy is a click away, and closes nothing.
language: zh
focus: Mate 90
setup:
  - tool: save_current_requirements
    args: {project: Mate 90, kpis: 总播放30万，CPM不超过20美元}
  - tool: add_candidates
    args: {project: Mate 90, creators: [PixelHeron, CircuitNewt]}
  - tool: record_deal
    args: {project: Mate 90, creators: [PixelHeron], cost: 7771 USD, client_price: 9000 USD, link: youtu.be/sample-one, figures: 播放39万 赞9000 评论1000}
  - tool: record_deal
    args: {project: Mate 90, creators: [CircuitNewt], cost: 663 USD, client_price: 1000 USD, link: youtu.be/sample-two, figures: 播放1万}
steps:
  - say: 结案，报告出一下
    script:
      - tool: closing_report
        args: {}
      - say: 播放达标，CPM 没达标。
    expect:
      calls: [{tool: closing_report}]
      card: ["400,000（目标 ≥ 300,000，达标）", CPM.25 美元（目标 ≤ 20 美元，未达标）, 另有 1 条未知]
      model_calls: 3
  - click: 导出客户版
    expect:
      card: [没有发给客户]
      hides: [成本, 毛利]
      model_calls: 0
expect:
  applied: []
