about: The right name of a new customer replaces the card with the wrong one, and keeps its brief.
language: zh
steps:
  - say: 新客户岚屿，建个项目叫海外推广，预算2万刀
    script:
      - tool: save_project
        args: {customer: 岚屿, name: 海外推广}
        also: [{tool: save_current_requirements, args: {budget: 2万刀}}]
  - say: 说错了，客户叫青禾
    script: [{tool: save_project, args: {customer: 青禾, name: 海外推广}}]
    expect: {card: [已由新卡代替, 青禾]}
  - {click: approve, every: true}
expect:
  state:
    - {tool: get_current_requirements, args: {project: 青禾 海外推广}, has: {brief: {budget: {number: 20000}}}}
    - {tool: resolve_project, args: {query: 海外推广}, has: {project: {customer: 青禾}}}
