about: A second post, added while the first one's card is open, takes neither its link nor its figures.
language: en
focus: Mate 90
setup:
  - {tool: add_candidates, args: {project: Mate 90, creators: [PixelHeron]}}
  - {tool: record_deal, args: {project: Mate 90, creators: [PixelHeron], stage: confirmed, deliverables: [video]}}
steps:
  - say: heron's live at youtu.be/sample-one, 90k views
    script: [{tool: record_deal, args: {creators: [heron], link: youtu.be/sample-one, figures: 90k views}}]
  - say: he threw in a short too, youtu.be/sample-two
    script: [{tool: record_deal, args: {creators: [heron], deliverables: [video, short], post: short, link: youtu.be/sample-two}}]
  - {click: approve, every: true}
expect:
  state:
    - tool: list_deals
      args: {project: Mate 90}
      has: {deals: [{posts: [{format: video, link: /sample-one/, figures: {views: {value: 90000}}}, {format: short, link: /sample-two/, figures: null}]}]}
