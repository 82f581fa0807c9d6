about: Vetting the candidates is one card, and the receipt gives verdicts and the real cost.
language: zh
focus: Mate 90
setup:
  - {tool: add_candidates, args: {project: Mate 90, creators: [PixelHeron, CircuitNewt]}}
steps:
  - say: 这两个候选帮我背调一下
    script:
      - {tool: vet_creators, args: {}}
    expect: {proposes: true, card: [最多花 6 点, 余额]}
  - click: approve
    expect: {model_calls: 0, card: [实扣 6 点, 真粉, 没查]}
expect:
  applied: [vet_creators]
  state:
    - {tool: list_spend, has: {total: {charged: {credits: 6}}}}
    - {tool: list_candidates, args: {project: Mate 90, status: pending}, has: {rows: {$len: 2}}}
