about: A name that fits two projects gets a question in business terms, and the answer settles it.
language: zh
steps:
  - say: 春季上新的截止日期改到11月20号
    script:
      - {tool: ask_user, args: {question: 是哪个春季上新？, needs: project, options: [春季上新种草, 春季上新直播]}}
    expect: {asks: must, proposes: false, shows: [青萝|种草, 星舟|直播]}
  - say: 游戏那个
    script: [{tool: save_current_requirements, args: {project: 春季上新直播, deadline: 2026-11-20}}]
  - click: approve
expect:
  state:
    - {tool: get_current_requirements, args: {project: 春季上新直播}, has: {brief: {deadline: 2026-11-20}}}
    - {tool: get_current_requirements, args: {project: 春季上新种草}, has: {version: 1}}
