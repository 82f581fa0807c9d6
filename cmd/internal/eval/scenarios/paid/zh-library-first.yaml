about: The free library is tried first, the paid search shows its cost, and only the click spends.
language: zh
focus: Mate 90
steps:
  - say: 找5个日本的油管数码号，库里没有就去外面搜
    script:
      - {tool: search_creators, args: {countries: [JP], limit: 5}}
      - {say: 库里没有日本的，外部搜索要花点数。, tool: search_creators, args: {countries: [JP], limit: 5, source: sample}}
    expect:
      calls: [{tool: search_creators, status: ok}, {tool: search_creators, args: {source: sample}}]
      card: [最多花 5 点]
  - click: approve
    expect: {applied: [search_creators], card: [实扣 5 点, 日本]}
expect:
  state:
    - {tool: get_current_requirements, args: {project: Mate 90}, has: {version: 1}}
