about: Numbers mean the rows of the last list.
language: zh
focus: Mate 90
steps:
  - say: 库里按需求拉5个看看
    script:
      - {tool: search_creators, args: {limit: 5}}
      - say: 这几位都在粉丝范围内。
  - say: 2和5加进去
    script: [{tool: add_candidates, args: {creators: ["2", "5"]}}]
    expect: {model_calls: 2}
  - click: approve
expect:
  state:
    - {tool: list_candidates, args: {project: Mate 90}, has: {rows: [{name: CircuitNewt}, {name: CircuitMarten}]}}
    - {tool: list_candidates, args: {project: Mate 90}, has: {rows: {$len: 2}}}
