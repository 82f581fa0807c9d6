about: '"过" approves and "pass" rejects, in one line, with the reason kept.'
language: zh
focus: Mate 90
setup:
  - {tool: add_candidates, args: {project: Mate 90, creators: [PixelHeron, CircuitNewt, ByteVole]}}
steps:
  - say: 看下候选
    script:
      - tool: list_candidates
      - say: 3 位都还没筛。
  - say: 1、2过，3 pass 数据差
    script:
      - tool: record_creator_review
        args: {creators: ["1", "2"], decision: approved}
        also: [{tool: record_creator_review, args: {creators: ["3"], decision: rejected, reason: 数据差}}]
  - {click: approve, every: true}
expect:
  state:
    - {tool: list_candidates, args: {project: Mate 90, status: approved}, has: {rows: {$len: 2}}}
    - {tool: list_candidates, args: {project: Mate 90, status: rejected}, has: {rows: [{name: ByteVole, reason: /数据差/}]}}
