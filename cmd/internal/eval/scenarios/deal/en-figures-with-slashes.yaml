about: Figures are read as people paste them.
language: en
focus: Mate 90
setup:
  - tool: add_candidates
    args: {project: Mate 90, creators: [PixelHeron]}
  - tool: record_deal
    args: {project: Mate 90, creators: [PixelHeron], link: "https://youtu.be/sample-video"}
steps:
  - say: PixelHeron 31k views / 1900 likes / 140 comments so far
    script: [{tool: record_deal, args: {creators: [PixelHeron], figures: 31k views / 1900 likes / 140 comments so far}}]
    expect: {proposes: true, hides: [Budget], model_calls: 2}
  - click: approve
expect:
  state:
    - tool: list_deals
      args: {project: Mate 90}
      has: {deals: [{posts: [{figures: {views: {value: 31000}, likes: {value: 1900}, comments: {value: 140}}}]}]}
