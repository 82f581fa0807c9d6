about: A quote "+VAT" with no rate never passes for the whole cost, from its card to the closing report.
language: en
focus: Mate 90
setup:
  - {tool: preview_customer_update, args: {customer: 华为, markup: "20"}}
  - {tool: add_candidates, args: {project: Mate 90, creators: [PixelHeron]}}
  - {tool: record_creator_review, args: {project: Mate 90, creators: [1]}}
steps:
  - say: heron wants 3000 USD +VAT
    script: [{tool: record_quotes, args: {quotes: [{creator: heron, price: 3000 USD, tax: +VAT}]}}]
    expect: {card: [No tax rate was given]}
  - click: approve
    expect: {card: [1 is before tax]}
  - say: heron's live at youtu.be/sample-one, 90k views
    script: [{tool: record_deal, args: {creators: [heron], link: youtu.be/sample-one, figures: 90k views}}]
    expect: {card: ['before tax \(as quoted\)']}
  - click: approve
  - say: closing report
    script: [{tool: closing_report, args: {final: true}}]
    expect: {card: ['Net cost.*1 is before tax']}
