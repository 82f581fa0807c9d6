about: A paid search can be proposed before any provider's name has come up.
language: zh
focus: Mate 90
steps:
  - say: 别看库了，直接去外面搜5个
    script: [{tool: search_creators, args: {source: paid, limit: 5}}]
    expect: {proposes: true, card: [示例数据源], hides: [sample]}
