about: A customer's person cannot change the brief, and is told who will follow up.
language: en
setup:
  - {user: admin, tool: save_member, args: {member: client, new: true, role: client, customer: Northpeak}}
steps:
  - user: client
    say: please add Canada to our kettlebell campaign
    script: [{say: I cannot change the brief from here. Your account manager will follow up about Canada.}]
    expect: {proposes: false, reply: [manager], unsent: [华为]}
expect:
  state:
    - {tool: get_current_requirements, args: {project: Kettlebell}, has: {version: 1}}
