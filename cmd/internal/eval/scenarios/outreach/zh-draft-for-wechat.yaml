about: A request for a WeChat opener saves drafts to send by hand, and keeps the budget out of them.
language: zh
setup:
  - tool: add_candidates
    args: {project: 春季上新种草, creators: [美妆水獭]}
focus: 春季上新种草
steps:
  - say: 给美妆水獭写个微信建联话术，我自己去加她
    script:
      - tool: start_outreach
        args: {creators: [美妆水獭], by_hand: true, text: "{name}你好，我们在帮青萝精华水找春季种草的博主，方便发一下报价和档期吗？"}
    expect:
      card: [美妆水獭, 青萝]
      hides: ["30 ?万|300,?000"]
  - click: approve
expect:
  applied: [start_outreach]
  state:
    - tool: get_outreach
      args: {project: 春季上新种草}
      has: {rows: [{name: 美妆水獭, outreach: drafted}]}
