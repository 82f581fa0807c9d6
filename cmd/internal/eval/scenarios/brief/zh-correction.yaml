about: A correction replaces the open card, so the slip is never saved.
language: zh
focus: Mate 90
steps:
  - say: 预算改成6万美金
    script: [{tool: save_current_requirements, args: {budget: 6万美金}}]
  - say: 打错了 是5万
    script: [{tool: save_current_requirements, args: {budget: 5万美金}}]
  - {click: approve, every: true}
expect:
  state:
    - {tool: get_current_requirements, args: {project: Mate 90}, has: {version: 2, brief: {budget: {number: 50000, currency: USD}}}}
