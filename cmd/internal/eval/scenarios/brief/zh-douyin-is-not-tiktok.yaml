about: '"dy" is 抖音, and is added beside the platform that the brief has.'
language: zh
focus: 春季上新种草
steps:
  - say: 青萝那边说dy也要铺一点
    script: [{tool: save_current_requirements, args: {platforms: [小红书, dy]}}]
    expect: {card: [抖音], hides: [TikTok]}
  - click: approve
expect:
  state:
    - {tool: get_current_requirements, args: {project: 春季上新种草}, has: {brief: {platforms: [douyin, xiaohongshu]}}}
