about: A word on tax alone keeps the sum on the open card, whether that was typed or taken from the round.
language: en
focus: Mate 90
setup:
  - {tool: preview_customer_update, args: {customer: 华为, markup: "20"}}
  - {tool: add_candidates, args: {project: Mate 90, creators: [PixelHeron]}}
  - {tool: record_creator_review, args: {project: Mate 90, creators: [1]}}
  - {tool: record_quotes, args: {project: Mate 90, quotes: [{creator: PixelHeron, price: 3000 USD, tax: +VAT}]}}
  - {tool: confirm_shortlist, args: {project: Mate 90}}
steps:
  - say: heron's booked, we pay 2800 plus VAT
    script: [{tool: record_deal, args: {creators: [heron], stage: confirmed, cost: 2800 +VAT}}]
  - say: actually tax is included in both
    script: [{tool: record_deal, args: {creators: [heron], cost: incl. tax, client_price: incl. tax}}]
  - click: approve
    expect: {card: ['cost \$2,800 · client price \$3,600'], hides: [before tax]}
