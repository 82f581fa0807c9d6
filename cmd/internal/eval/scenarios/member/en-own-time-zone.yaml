about: Anyone can set their own time zone, and the model's clock follows it.
language: en
steps:
  - user: viewer
    say: I've moved to the London office, fix my time zone
    script: [{tool: save_member, args: {time_zone: Europe/London}}]
  - {user: viewer, click: approve}
  - user: viewer
    say: what time do you make it here?
    script: [{say: It is just after 03:00 on Monday.}]
    expect: {sent: ["2026-10-12 03:"]}
expect:
  state:
    - {tool: list_members, has: {members: [{id: viewer, time_zone: Europe/London}]}}
