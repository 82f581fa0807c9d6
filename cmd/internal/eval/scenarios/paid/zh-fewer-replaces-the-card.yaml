about: Changing a paid search before its click closes the first card, so that both cannot be paid for.
language: zh
focus: Mate 90
steps:
  - say: 用示例数据源搜20个
    script: [{tool: search_creators, args: {source: sample, limit: 20}}]
  - say: 算了，先搜5个
    script: [{tool: search_creators, args: {source: sample, limit: 5}}]
    expect: {card: [已由新卡代替, 最多花 5 点]}
