about: Numbers beside a quoted card mean its rows, not those of the newest list.
language: zh
focus: Mate 90
steps:
  - say: 按需求搜3个
    script:
      - {tool: search_creators, args: {limit: 3}}
      - say: 这 3 位都在英国。
  - say: 再看看法国的，也3个
    script:
      - {tool: search_creators, args: {limit: 3, countries: [FR]}}
      - say: 这次只看了法国，需求没动。
  - quote: PixelHeron
    say: 这里的1号加候选
    script: [{tool: add_candidates, args: {creators: ["1"]}}]
  - click: approve
expect:
  state:
    - {tool: list_candidates, args: {project: Mate 90}, has: {rows: {$len: 1, $each: {name: PixelHeron}}}}
