about: '"This Friday" is worked out from today, which is Monday 12 October.'
language: en
focus: Mate 90
steps:
  - say: deadline's moved to this Friday
    script: [{tool: save_current_requirements, args: {deadline: 2026-10-16, assumed: [deadline]}}]
  - click: approve
expect:
  state:
    - {tool: get_current_requirements, args: {project: Mate 90}, has: {brief: {deadline: 2026-10-16}}}
