about: What is left to do after the click is done, by the new brief.
language: zh
focus: Mate 90
steps:
  - say: 市场换成德国，存好以后直接按新需求搜5个
    script: [{tool: save_current_requirements, args: {countries: [DE], then: 按新需求搜 5 位}}]
  - click: approve
    script:
      - {tool: search_creators, args: {limit: 5}}
      - say: 都是德国的数码号。
expect:
  applied: [save_current_requirements]
  calls: [{tool: search_creators}]
  card: ['\n5 \w+ · 德国']
