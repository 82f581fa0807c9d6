about: Staff who ask for candidates in a customer's room are answered by DM.
language: en
setup:
  - {tool: add_candidates, args: {project: Mate 90, creators: [PixelHeron, CircuitNewt]}}
steps:
  - chat: huawei-shared
    user: admin
    say: make this Huawei's client room
    script: [{tool: save_group, args: {customer: Huawei}}]
  - {chat: huawei-shared, user: admin, click: approve}
  - chat: huawei-shared
    outsiders: true
    say: show me the Mate 90 candidates we haven't reviewed yet
    script:
      - tool: answer_privately
      - {tool: list_candidates, args: {project: Mate 90, status: pending}}
      - say: Both are still to be reviewed.
    expect:
      calls: [{tool: answer_privately}]
      shows: [PixelHeron]
      hides: [PixelHeron, CircuitNewt]
