about: A correction under the open card of a new project goes into that card, and not to the project that was in focus.
language: zh
focus: Mate 90
steps:
  - say: 新客户岚屿，建个项目叫海外推广，油管，预算2万刀，找4-5个
    script:
      - tool: save_project
        args: {customer: 岚屿, name: 海外推广}
        also: [{tool: save_current_requirements, args: {platforms: [油管], budget: 2万刀, creator_count: 4-5个}}]
  - say: 打错了，预算是3万
    script: [{tool: save_current_requirements, args: {budget: 3万}}]
    expect: {card: ['30,000 美元'], hides: [Mate 90, 哪个项目, →]}
  - click: approve
expect:
  state:
    - {tool: get_current_requirements, args: {project: 岚屿 海外推广}, has: {version: 1, brief: {budget: {number: 30000, currency: USD}}}}
    - {tool: get_current_requirements, args: {project: Mate 90}, has: {version: 1}}
