about: A new project that was given to the wrong customer moves to the right one, with its brief.
language: zh
steps:
  - say: 青萝新项目，年货节，预算8w
    script:
      - tool: save_project
        args: {customer: 青萝, name: 年货节}
        also: [{tool: save_current_requirements, args: {budget: 8w元}}]
  - say: 说错了，是星舟的
    script:
      - {tool: save_project, args: {customer: 星舟, name: 年货节}}
      - {tool: save_project, args: {project: 青萝美妆 / 年货节, customer: 星舟游戏, name: 年货节}}
    expect: {card: [已由新卡代替, 星舟游戏 / 年货节]}
  - {click: approve, every: true}
expect:
  state:
    - {tool: resolve_project, args: {query: 年货节}, has: {project: {customer: 星舟游戏}, brief: {budget: {number: 80000}}}}
