about: A corrected draft or link takes the wrong one's place on the card, and the post keeps its date and figures.
language: en
focus: Mate 90
setup:
  - {tool: add_candidates, args: {project: Mate 90, creators: [PixelHeron]}}
  - {tool: record_deal, args: {project: Mate 90, creators: [PixelHeron], stage: confirmed}}
steps:
  - say: heron's draft is in, Drive folder A
    script: [{tool: record_deal, args: {creators: [heron], draft: Drive folder A}}]
  - say: no, folder B
    script: [{tool: record_deal, args: {creators: [heron], draft: Drive folder B}}]
    expect: {card: [folder B], hides: [folder A]}
  - click: approve
  - say: heron's live at youtu.be/sample-one, 90k views
    script: [{tool: record_deal, args: {creators: [heron], link: youtu.be/sample-one, figures: 90k views}}]
  - say: wrong link, it's youtu.be/sample-two
    script: [{tool: record_deal, args: {creators: [heron], link: youtu.be/sample-two}}]
    expect: {card: [sample-two], hides: [sample-one]}
  - {click: approve, every: true}
expect:
  state:
    - tool: list_deals
      args: {project: Mate 90}
      has: {deals: [{posts: [{link: /sample-two/, published: "2026-10-12", figures: {views: {value: 90000}}}]}]}
