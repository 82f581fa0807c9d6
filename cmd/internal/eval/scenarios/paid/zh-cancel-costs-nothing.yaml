about: A cancelled paid search is not charged, so the next card shows the same balance.
language: zh
focus: Mate 90
steps:
  - say: 直接用示例数据源搜30个
    script: [{tool: search_creators, args: {source: sample, limit: 30}}]
    expect: {card: [最多花 30 点]}
  - click: reject
  - say: 太贵了 8个吧
    script: [{tool: search_creators, args: {source: sample, limit: 8}}]
    expect: {card: [最多花 8 点, 还剩 200 点]}
expect:
  applied: []
