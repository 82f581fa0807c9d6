about: Two changes to two projects, in one line, each reach their own.
language: en
steps:
  - say: Mate 90 budget is 45k USD now, and 星舟 wants 6 creators
    script:
      - tool: save_current_requirements
        args: {project: Mate 90, budget: 45k USD}
        also: [{tool: save_current_requirements, args: {project: 星舟, creator_count: "6"}}]
  - {click: approve, every: true}
expect:
  state:
    - {tool: get_current_requirements, args: {project: Mate 90}, has: {brief: {budget: {number: 45000}, creator_count: 8}}}
    - {tool: get_current_requirements, args: {project: 春季上新直播}, has: {brief: {budget: {number: 500000}, creator_count: 6}}}
