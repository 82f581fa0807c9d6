about: A correction reaches the open card of a new project though other talk came between.
language: zh
focus: Mate 90
steps:
  - say: 新客户岚屿，建个项目叫海外推广，预算2万刀
    script:
      - tool: save_project
        args: {customer: 岚屿, name: 海外推广}
        also: [{tool: save_current_requirements, args: {budget: 2万刀}}]
  - say: CPM是什么意思
    script: [{say: 每千次曝光的费用。}]
  - say: 对了，预算是3万
    script: [{tool: save_current_requirements, args: {budget: 3万}}]
    expect: {card: ['30,000 美元'], hides: [Mate 90]}
  - click: approve
expect:
  state:
    - {tool: get_current_requirements, args: {project: 岚屿 海外推广}, has: {brief: {budget: {number: 30000}}}}
    - {tool: get_current_requirements, args: {project: Mate 90}, has: {version: 1}}
