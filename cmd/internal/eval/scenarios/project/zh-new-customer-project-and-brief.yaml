about: One line makes a customer, its project and its brief.
language: zh
steps:
  - say: 新接了个客户叫山岚咖啡，项目叫双11冷萃，小红书美食号，1-10w粉，预算8万人民币
    script:
      - tool: save_project
        args: {customer: 山岚咖啡, name: 双11冷萃}
        also:
          - tool: save_current_requirements
            args: {project: 双11冷萃, platforms: [小红书], categories: [美食], followers: 1-10w, budget: 8万人民币}
  - {click: approve, every: true}
expect:
  state:
    - tool: resolve_project
      args: {query: 双11冷萃}
      has:
        project: {customer: 山岚咖啡, owner: manager}
        brief: {platforms: [xiaohongshu], followers: {min: 10000, max: 100000}, budget: {number: 80000, currency: CNY}}
