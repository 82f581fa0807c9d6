about: Code, not the model, picks who fits a budget.
language: en
focus: Mate 90
setup:
  - {tool: add_candidates, args: {project: Mate 90, creators: [PixelHeron, CircuitNewt, PixelOtter]}}
  - tool: record_quotes
    args:
      project: Mate 90
      quotes: [{creator: 1, client_price: 4000}, {creator: 2, client_price: 9000}, {creator: 3, client_price: 3500}]
steps:
  - say: give me the best two that fit in $8k
    script: [{tool: fill_shortlist, args: {budget: $8k, count: 2}}]
    expect: {card: ['\$7,500']}
  - click: approve
expect:
  applied: [fill_shortlist]
  state:
    - tool: list_candidates
      args: {project: Mate 90, status: approved}
      has: {rows: {$len: 2}, total: {known: [{number: 7500}]}}
