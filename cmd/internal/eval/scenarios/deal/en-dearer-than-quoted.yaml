about: A cost above the quote shows the margin that it leaves, and figures just typed need no source.
language: en
focus: Mate 90
setup:
  - {tool: preview_customer_update, args: {customer: 华为, markup: "25"}}
  - {tool: add_candidates, args: {project: Mate 90, creators: [PixelHeron]}}
  - {tool: record_creator_review, args: {project: Mate 90, creators: [1]}}
  - {tool: record_quotes, args: {project: Mate 90, quotes: [{creator: PixelHeron, price: 2200 USD}]}}
  - {tool: confirm_shortlist, args: {project: Mate 90}}
steps:
  - say: heron went up to 2600, book him anyway
    script: [{tool: record_deal, args: {creators: [heron], stage: confirmed, cost: "2600"}}]
    expect: {card: ['margin of \$150']}
  - say: and that is plus VAT
    script: [{tool: record_deal, args: {creators: [heron], cost: "2600 +VAT"}}]
    expect: {card: ['margin of \$150\W+before tax']}
  - click: approve
  - say: heron's live at youtu.be/sample-one, 90k views
    script: [{tool: record_deal, args: {creators: [heron], link: youtu.be/sample-one, figures: 90k views}}]
    expect: {card: ['90,000'], hides: [margin, Figures from]}
