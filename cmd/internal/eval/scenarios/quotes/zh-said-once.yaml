about: A quote's card says no figure twice, keeps dates on the creator's row, and says how to join two currencies.
language: zh
focus: Mate 90
setup:
  - {tool: add_candidates, args: {project: Mate 90, creators: [PixelHeron, CircuitNewt, PixelOtter]}}
  - {tool: record_creator_review, args: {project: Mate 90, creators: [1-3]}}
steps:
  - say: 1 报3000欧，对客4000欧，2月20号以后有档期
    script:
      - tool: record_quotes
        args: {quotes: [{creator: '1', price: 3000欧, client_price: 4000欧, available: 2月20号以后}]}
    expect: {card: [档期 2月20号以后, CPM 按均播估算], hides: [净成本, 客户会看到]}
  - click: approve
    expect: {card: [说个汇率]}
  - say: 汇率按 1 欧元 = 1.1 美元
    script: [{tool: save_project, args: {rates: 1 欧元 = 1.1 美元}}]
  - click: approve
    expect: {hides: [负责人]}
  - say: 看下候选
    script: [{tool: list_candidates, args: {final: true}}]
    expect: {card: ['合计 4,400 美元'], hides: [说个汇率]}
