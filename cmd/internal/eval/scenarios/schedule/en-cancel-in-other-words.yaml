about: When the user's words fit no schedule, the refusal names those that run, so that no listing is needed.
language: en
focus: Mate 90
setup:
  - tool: save_schedule
    args: {kind: project_digest, project: Mate 90}
steps:
  - say: kill the daily update
    swap: {tool: save_schedule, args: {cancel: daily update}}
    script: [{tool: save_schedule, args: {cancel: Project digest}}]
    expect: {proposes: true, sent: ["Running: Project digest"]}
  - click: approve
expect:
  state:
    - tool: list_schedules
      user: manager
      has: {schedules: []}
