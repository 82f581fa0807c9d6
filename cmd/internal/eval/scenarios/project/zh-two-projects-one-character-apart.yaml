about: A second project whose name is one character from that on the open card does not take its place.
language: zh
steps:
  - say: 青萝新项目，春季种草，预算8w
    script:
      - tool: save_project
        args: {customer: 青萝, name: 春季种草}
        also: [{tool: save_current_requirements, args: {budget: 8w元}}]
  - say: 再建一个秋季种草
    script:
      - {tool: save_project, args: {customer: 青萝, name: 秋季种草}}
      - {tool: save_project, args: {customer: 青萝, name: 秋季种草, new: true}}
    expect: {hides: [已由新卡代替, '80,000']}
  - {click: approve, every: true}
expect:
  state:
    - {tool: get_current_requirements, args: {project: 春季种草}, has: {brief: {budget: {number: 80000}}}}
    - {tool: resolve_customer, args: {query: 青萝}, has: {projects: {$len: 3}}}
