about: New members with like names keep a card each, and one that was a slip is cancelled.
language: en
steps:
  - user: admin
    say: add Jon as a manager
    script: [{tool: save_member, args: {member: Jon, new: true, role: manager}}]
  - user: admin
    say: and Joan
    script: [{tool: save_member, args: {member: Joan, new: true, role: manager}}]
    expect: {hides: [Replaced]}
  - {user: admin, click: reject}
  - {user: admin, click: approve}
expect:
  applied: [save_member]
  state:
    - {tool: list_members, has: {members: [{name: Jon}]}}
