about: A weekday digest is set in one sentence and stopped in another, which leaves an unrelated reminder alone.
language: en
focus: Mate 90
setup:
  - tool: save_schedule
    args: {at: "2026-10-30 10:00", text: Send the invoice}
steps:
  - say: Send me an update on this project every weekday at 6pm
    script:
      - tool: save_schedule
        args: {kind: project_digest, at: "18:00", repeat: weekdays}
    expect:
      card: [Mate 90, Monday to Friday at 18:00]
  - click: approve
  - say: On second thoughts, stop that digest
    script:
      - tool: save_schedule
        args: {cancel: digest}
    expect:
      proposes: true
      hides: [invoice]
  - click: approve
expect:
  applied: [save_schedule]
  state:
    - tool: list_schedules
      user: manager
      args: {}
      has: {schedules: {$len: 1, $each: {text: Send the invoice}}}
