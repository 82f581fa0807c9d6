about: News of a candidate, by a part of their name, goes to their project though another is in focus.
language: en
focus: 春季上新直播
setup:
  - tool: add_candidates
    args: {project: Mate 90, creators: [PixelHeron]}
steps:
  - say: heron's in, 3000 USD
    script: [{tool: record_deal, args: {creators: [heron], stage: confirmed, cost: 3000 USD}}]
    expect: {proposes: true, card: [Mate 90], model_calls: 3}
  - click: approve
expect:
  applied: [record_deal]
  state:
    - tool: list_deals
      args: {project: Mate 90}
      has: {deals: [{name: PixelHeron, stage: confirmed}]}
