about: A new customer's right name reaches every call of the open card, however often it changes.
language: zh
steps:
  - say: 新客户蓝与，加20个点，项目叫咖啡机种草，预算12w
    script:
      - tool: preview_customer_update
        args: {customer: 蓝与, markup: "20"}
        also:
          - {tool: save_project, args: {customer: 蓝与, name: 咖啡机种草}}
          - {tool: save_current_requirements, args: {project: 蓝与 咖啡机种草, budget: 12w元}}
  - say: 客户名打错了，岚屿
    script: [{tool: preview_customer_update, args: {customer: 岚屿}}]
    expect: {card: [已由新卡代替, 岚屿 / 咖啡机种草]}
  - say: 等下，他们改名叫青禾了
    script: [{tool: preview_customer_update, args: {customer: 岚屿, rename: 青禾}}]
    expect: {card: [已由新卡代替, 青禾 / 咖啡机种草], hides: [→]}
  - {click: approve, every: true}
expect:
  state:
    - {tool: resolve_customer, args: {query: 岚屿}, has: {status: failed}}
    - {tool: resolve_customer, args: {query: 青禾}, has: {customer: {markup: "20"}, projects: {$len: 1}}}
    - {tool: get_current_requirements, args: {project: 咖啡机种草}, has: {brief: {budget: {number: 120000}}}}
