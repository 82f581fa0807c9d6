about: A creator who is asked for by name can be added, and the card says which must-have they miss.
language: zh
focus: Mate 90
setup:
  - {tool: save_current_requirements, args: {project: Mate 90, followers: 10-50w}}
steps:
  - say: PixelHeron 也加上，客户点名要的
    script: [{tool: add_candidates, args: {creators: [PixelHeron]}}]
    expect: {card: ['⚠ 85.9万粉，要求 10万–50万']}
