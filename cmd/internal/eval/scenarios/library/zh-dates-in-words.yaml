about: A profile, a brief's deadline and a reminder's last day give dates as other cards do.
language: zh
focus: Mate 90
steps:
  - say: 看下 PixelHeron 的资料
    script: [{tool: get_creator, args: {creator: PixelHeron, final: true}}]
    expect: {card: ['粉丝.*\d+月\d+日']}
  - say: 名单11月20号前要交
    script: [{tool: save_current_requirements, args: {deadline: "2026-11-20"}}]
    expect: {card: [11月20日]}
  - say: 每周一早上9点给我发这个项目的进展
    script: [{tool: save_schedule, args: {kind: project_digest, repeat: mon, at: "09:00"}}]
expect:
  hides: ['\d{4}-\d\d-\d\d']
