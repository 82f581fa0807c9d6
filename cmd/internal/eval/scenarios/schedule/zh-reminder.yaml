about: A reminder for "Friday afternoon at three" is set on the right day, on the speaker's clock.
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
expect:
  applied: [save_schedule]
  state:
    - tool: list_schedules
      user: manager
      args: {}
      has: {schedules: {$len: 1, $each: {kind: reminder, next: "2026-10-16T15:00:00+08:00"}}}
