about: While a new project's card is open, a change that names the earlier project goes to that one.
language: zh
focus: Mate 90
steps:
  - say: 新客户岚屿，建个项目叫海外推广
    script: [{tool: save_project, args: {customer: 岚屿, name: 海外推广}}]
  - say: 对了 Mate 90 的预算改成5万刀
    script: [{tool: save_current_requirements, args: {budget: 5万刀}}]
    expect: {card: [改需求 · 华为], hides: [岚屿]}
  - click: approve
expect:
  state: [{tool: get_current_requirements, args: {project: Mate 90}, has: {brief: {budget: {number: 50000}}}}]
