about: Rewording a message before the click closes the card with the old words.
language: en
focus: Mate 90
setup:
  - tool: add_candidates
    args: {project: Mate 90, creators: [PixelOtter, PixelHeron]}
steps:
  - say: draft a DM that I can send to PixelOtter and PixelHeron myself, asking about a review in March
    script: [{tool: start_outreach, args: {creators: [PixelOtter, PixelHeron], by_hand: true, text: "Hi {name}, would you review the Mate 90 in March?"}}]
    expect: {proposes: true}
  - say: actually April, and only otter
    script: [{tool: start_outreach, args: {creators: [otter], by_hand: true, text: "Hi {name}, would you review the Mate 90 in April?"}}]
    expect: {card: [Replaced by a newer card, April]}
  - {click: approve, every: true}
expect:
  applied: [start_outreach]
  state:
    - tool: get_outreach
      args: {project: Mate 90}
      has: {rows: {$len: 1, $each: {name: PixelOtter}}}
