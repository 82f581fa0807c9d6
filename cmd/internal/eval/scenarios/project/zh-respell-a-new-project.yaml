about: A new project's name, given again without its customer, replaces the card with the slip and keeps its brief.
language: zh
focus: Mate 90
steps:
  - say: 青萝有个新项目，双十一中草，预算8w
    script:
      - tool: save_project
        args: {customer: 青萝, name: 双十一中草}
        also: [{tool: save_current_requirements, args: {project: 双十一中草, budget: 8w元}}]
  - say: 打错了，是双十一种草
    script:
      - {tool: save_project, args: {name: 双十一种草}}
      - {tool: save_project, args: {project: 青萝美妆 / 双十一中草, customer: 青萝美妆, name: 双十一种草}}
    expect: {card: [已由新卡代替, 青萝美妆 / 双十一种草, '80,000'], hides: [华为]}
  - {click: approve, every: true}
expect:
  state:
    - {tool: resolve_customer, args: {query: 青萝}, has: {projects: {$len: 2}}}
    - {tool: resolve_project, args: {query: 青萝 双十一}, has: {project: {name: 双十一种草}, brief: {budget: {number: 80000}}}}
