about: With no markup, a creator's quote is not passed off as the client's price.
language: en
focus: Mate 90
setup:
  - {tool: add_candidates, args: {project: Mate 90, creators: [PixelHeron]}}
steps:
  - say: PixelHeron came back at $3k for an integration, 10% rebate
    script: [{tool: record_quotes, args: {quotes: [{creator: PixelHeron, format: integration, price: $3k, rebate: 10%}]}}]
    expect: {card: [no markup]}
  - {click: approve, expect: {card: ['net cost \$2,700']}}
expect:
  applied: [record_quotes]
  state:
    - tool: list_candidates
      args: {project: Mate 90}
      has: {rows: [{net_cost: {number: 2700}, client_price: null}]}
