about: A price before tax says so in the budget line and in the client's report, until somebody says that tax is in it.
language: en
focus: Mate 90
setup:
  - {tool: preview_customer_update, args: {customer: 华为, markup: "20"}}
  - {tool: add_candidates, args: {project: Mate 90, creators: [PixelHeron]}}
  - {tool: record_creator_review, args: {project: Mate 90, creators: [1]}}
  - {tool: record_quotes, args: {project: Mate 90, quotes: [{creator: PixelHeron, price: 3000 USD, tax: +VAT}]}}
  - {tool: confirm_shortlist, args: {project: Mate 90}}
steps:
  - say: heron's booked, we pay 2800
    script: [{tool: record_deal, args: {creators: [heron], stage: confirmed, cost: "2800"}}]
    expect: {card: ['\$3,600, before tax', 'at most \$36,400 left, 1 is before tax']}
  - click: approve
  - say: heron's live at youtu.be/sample-one, 90k views
    script: [{tool: record_deal, args: {creators: [heron], link: youtu.be/sample-one, figures: 90k views}}]
  - click: approve
  - say: show me the client's copy of the closing report
    script: [{tool: closing_report, args: {copy: client, final: true}}]
    expect: {card: ['Total \$3,600.*1 is before tax', CPM and CPE leave it out], hides: ['2,800']}
  - say: client price for heron is 4320 incl. VAT
    script: [{tool: record_deal, args: {creators: [heron], client_price: 4320 incl. VAT}}]
  - click: approve
    expect: {card: ['\$4,320 committed, \$35,680 left'], hides: [before tax]}
