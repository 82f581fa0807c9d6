about: After old turns have folded into a summary, Daren still knows the project.
language: zh
config:
  limits: {history_tokens: 500}
steps:
  - say: 青萝的项目，库里先拉15个
    script:
      - {tool: search_creators, args: {project: 春季上新种草, limit: 15}}
      - say: 都是小红书的美妆号。
  - say: 先不加，我等客户回消息
    script: [{say: 好。}]
  - say: 客户回了，人数改30
    script: [{tool: save_current_requirements, args: {creator_count: "30"}}]
    expect: {sent: [<summary>]}
  - click: approve
expect:
  state:
    - {tool: get_current_requirements, args: {project: 春季上新种草}, has: {brief: {creator_count: 30}}}
