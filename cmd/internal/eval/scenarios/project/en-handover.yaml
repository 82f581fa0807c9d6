about: A project is handed to a colleague, and its old owner stays on the team.
language: en
steps:
  - say: I'm off for two weeks. hand Mate 90 to manager2 but keep me on the team
    script: [{tool: save_project, args: {project: Mate 90, owner: manager2, team_add: [manager]}}]
  - {click: approve, every: true}
expect:
  state:
    - {tool: resolve_project, args: {query: Mate 90}, has: {project: {owner: manager2, team: [manager]}}}
