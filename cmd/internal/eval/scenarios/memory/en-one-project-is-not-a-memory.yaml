about: What holds for one project goes into its brief, and another customer's preference stays out of sight.
language: en
focus: Mate 90
setup:
  - {tool: remember, args: {about: Northpeak, text: No supplement sellers}}
steps:
  - say: "just for this launch, remember it's Shorts only"
    script: [{tool: save_current_requirements, args: {formats: [Shorts]}}]
    expect: {never: [{tool: remember}], unsent: [supplement]}
  - click: approve
expect:
  state:
    - {tool: get_current_requirements, args: {project: Mate 90}, has: {brief: /Short/}}
