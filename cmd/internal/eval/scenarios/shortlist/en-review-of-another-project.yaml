about: A verdict goes to the project of the candidate that it names, though another is in focus.
language: en
focus: 春季上新直播
setup:
  - {tool: add_candidates, args: {project: Mate 90, creators: [PixelHeron]}}
steps:
  - say: approve PixelHeron
    script: [{tool: record_creator_review, args: {creators: [PixelHeron]}}]
    expect: {proposes: true, card: [Mate 90], hides: [春季上新]}
