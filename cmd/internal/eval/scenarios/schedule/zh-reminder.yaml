about: A reminder for "Friday afternoon at three" comes once, on the right day, on the speaker's clock.
language: zh
steps:
  - say: 周五下午三点提醒我催 PixelHeron 交稿
    script:
      - tool: save_schedule
        args: {kind: reminder, at: "2026-10-16 15:00", text: 催 PixelHeron 交稿}
    expect:
      proposes: true
      card: [10月16日 周五 15:00, Asia/Shanghai]
      model_calls: 3
  - click: approve
  - wait: 100h
    expect:
      silent: true
  - wait: 1h
    expect:
      card: [提醒, PixelHeron]
      model_calls: 0
  - wait: 168h
    expect:
      silent: true
expect:
  applied: [save_schedule]
