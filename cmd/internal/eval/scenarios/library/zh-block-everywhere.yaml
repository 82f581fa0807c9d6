about: '"全公司拉黑" blocks for every customer, not only the one in focus.'
language: zh
focus: 春季上新直播
steps:
  - say: 速通岩羊塌房了，全公司拉黑
    script: [{tool: block_creators, args: {creators: [速通岩羊], reason: 塌房}}]
    expect: {card: [全公司]}
  - click: approve
expect:
  state:
    - {tool: search_creators, args: {platform: B站, limit: 100}, has: {rows: {$len: "1..", $not: [{name: 速通岩羊}]}}}
