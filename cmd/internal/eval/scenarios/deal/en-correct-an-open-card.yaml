about: A corrected cost takes the wrong one's place on the card, in the same currency, and dates are in words.
language: en
focus: Mate 90
setup:
  - {tool: add_candidates, args: {project: Mate 90, creators: [PixelHeron]}}
steps:
  - say: heron's in at 3000 EUR, draft by Nov 20
    script: [{tool: record_deal, args: {creators: [heron], stage: confirmed, cost: 3000 EUR, draft_due: "2026-11-20"}}]
  - say: sorry, 3500
    script: [{tool: record_deal, args: {creators: [PixelHeron], cost: "3500"}}]
    expect: {card: ['€3,500', Nov 20], hides: ['3,000.*→', '2026-']}
  - click: approve
expect:
  applied: [record_deal]
  state:
    - {tool: list_deals, args: {project: Mate 90}, has: {deals: [{stage: confirmed, cost: {number: 3500, currency: EUR}}]}}
