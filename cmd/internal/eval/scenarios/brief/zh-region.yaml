about: A region becomes its countries, and the card lists them.
language: zh
focus: Mate 90
steps:
  - say: 英国不做了，改投东南亚，平台换TK
    script: [{tool: save_current_requirements, args: {countries: [东南亚], platforms: [TK]}}]
    expect: {card: [泰国, TikTok]}
  - click: approve
expect:
  state:
    - {tool: get_current_requirements, args: {project: Mate 90}, has: {brief: {countries: [TH, VN, ID], platforms: {$each: tiktok}}}}
    - {tool: get_current_requirements, args: {project: Mate 90}, has: {brief: {countries: {$not: [GB]}}}}
