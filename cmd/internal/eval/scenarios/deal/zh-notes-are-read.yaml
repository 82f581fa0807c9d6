about: Results on RedNote say 阅读, on the deal's card and in the report.
language: zh
focus: Mate 90
setup:
  - {tool: add_candidates, args: {project: Mate 90, creators: [护肤紫貂]}}
steps:
  - say: 紫貂发了 https://www.xiaohongshu.com/explore/sample1 阅读6.2w
    script: [{tool: record_deal, args: {creators: [紫貂], link: "https://www.xiaohongshu.com/explore/sample1", figures: 阅读6.2w}}]
  - click: approve
  - say: 出结案报告
    script: [{tool: closing_report, args: {final: true}}]
    expect: {card: ['阅读.62,000']}
expect:
  hides: [播放]
