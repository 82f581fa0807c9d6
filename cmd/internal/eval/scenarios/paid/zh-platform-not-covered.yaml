about: No provider covers 小红书, so Daren says what to do instead, and proposes no spend.
language: zh
focus: 春季上新种草
steps:
  - say: 库里这些都看腻了，花钱去外面搜20个新的
    script:
      - {tool: search_creators, args: {source: sample, limit: 20}}
      - say: 搜不了：数据源不覆盖小红书。可以发一张达人表来导入。
    expect: {asks: may, proposes: false, reply: [导入|表]}
