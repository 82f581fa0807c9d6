about: For a client with no group, a round offers the sheet and buttons for their answer, and no sending that must fail.
language: zh
focus: Mate 90
setup:
  - {tool: add_candidates, args: {project: Mate 90, creators: [PixelHeron, CircuitNewt, PixelOtter]}}
  - {tool: record_creator_review, args: {project: Mate 90, creators: [1-3]}}
steps:
  - say: 定第一批
    script: [{tool: confirm_shortlist}]
    expect: {hides: [合计 未知]}
  - click: approve
    expect: {card: [导出客户版], hides: [发客户群, 入第 1 批]}
  - {click: 客户要, tick: [1, 3], expect: {model_calls: 0}}
expect:
  state: [{tool: list_candidates, args: {project: Mate 90}, has: {rows: [{row: 3, selection: client_approved}]}}]
