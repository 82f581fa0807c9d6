about: A span of rows and a misspelt name work for deals, and the card gives the budget once.
language: en
focus: Mate 90
setup:
  - tool: add_candidates
    args: {project: Mate 90, creators: [PixelOtter, PixelHeron, CircuitNewt]}
steps:
  - say: 1-2 are booked at $1000 each to the client, circutnewt at $500
    script:
      - tool: record_deal
        args: {creators: ["1-2"], stage: confirmed, client_price: $1000}
        also: [{tool: record_deal, args: {creators: [circutnewt], stage: confirmed, client_price: $500}}]
    expect: {card: ["2,500 committed"], hides: ["2,000 committed"], model_calls: 3}
  - click: approve
expect:
  state:
    - tool: list_deals
      args: {project: Mate 90}
      has: {deals: {$len: 3, $each: {stage: confirmed}}}
