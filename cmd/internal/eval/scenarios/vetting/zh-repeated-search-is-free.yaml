about: A colleague's paid search is shown again at no cost, and its rows can be added by number.
language: zh
focus: Mate 90
setup:
  - {user: manager2, tool: search_creators, args: {project: Mate 90, source: sample, limit: 5}}
steps:
  - say: 按需求用示例数据源搜 5 个
    script:
      - {tool: search_creators, args: {source: sample, limit: 5}}
      - say: 这个条件已经搜过，没有再扣点。
    expect: {proposes: false, card: [不再收费]}
  - say: 1 和 2 加入候选
    script:
      - {tool: add_candidates, args: {creators: ["1", "2"]}}
  - click: approve
expect:
  applied: [add_candidates]
  state:
    - {tool: list_spend, has: {total: {charged: {credits: 5}}}}
    - {tool: list_candidates, args: {project: Mate 90}, has: {rows: {$len: 2}}}
