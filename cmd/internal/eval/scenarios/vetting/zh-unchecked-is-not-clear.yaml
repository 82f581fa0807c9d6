about: No provider covers Douyin, so the creator's followers are reported as not checked, and nothing is spent.
language: zh
focus: Mate 90
files:
  list.csv: |
    平台,昵称,粉丝
    抖音,示例小獭,80万
setup:
  - {tool: import_creators, file: list.csv}
steps:
  - say: 背调一下示例小獭，有没有假粉
    script:
      - {tool: vet_creators, args: {creators: [示例小獭]}}
      - say: 没有数据源覆盖抖音，假粉查不了。
    expect: {proposes: false, card: [信息不足, 未查：假粉], hides: [未见风险]}
expect:
  applied: []
