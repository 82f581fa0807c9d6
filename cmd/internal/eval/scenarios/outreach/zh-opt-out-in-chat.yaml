about: A refusal heard in chat is an opt-out, which leaves the creator out of another project's outreach.
language: zh
setup:
  - tool: add_candidates
    args: {project: Mate 90, creators: [PixelOtter]}
  - tool: add_candidates
    args: {project: 春季上新直播, creators: [PixelOtter, PixelHeron]}
  - tool: manage_outreach
    args: {project: Mate 90, action: contacted, creators: [PixelOtter]}
focus: Mate 90
steps:
  - say: PixelOtter 私信回我了，说以后别再联系他，记一下退订
    script:
      - tool: manage_outreach
        args: {action: opted_out, creators: [PixelOtter]}
  - click: approve
  - say: 春季上新直播那边，给 PixelOtter 和 PixelHeron 写个英文私信话术
    script:
      - tool: start_outreach
        args: {project: 春季上新直播, creators: [PixelOtter, PixelHeron], by_hand: true, text: "Hi {name}, would you like to stream our new game?"}
    expect:
      shows: ["PixelOtter.*(不再联系|退订)"]
  - click: approve
expect:
  applied: [manage_outreach, start_outreach]
  state:
    - tool: get_outreach
      args: {project: 春季上新直播}
      has: {rows: {$len: 1, $each: {name: PixelHeron}}}
