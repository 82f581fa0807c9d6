about: Paid vetting goes to the project of the candidate that it names, though another is in focus.
language: en
focus: 春季上新直播
setup:
  - {tool: add_candidates, args: {project: Mate 90, creators: [PixelHeron]}}
steps:
  - say: vet PixelHeron
    script: [{tool: vet_creators, args: {creators: [PixelHeron]}}]
    expect: {proposes: true, card: [Mate 90], hides: [春季上新]}
