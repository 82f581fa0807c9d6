about: A customer's refusal goes on that customer's block list, not on the agency's.
language: zh
steps:
  - say: 华为说以后都不要用 PixelOtter，他接过竞品，拉黑
    script:
      - tool: block_creators
        args: {creators: [PixelOtter], customer: 华为, reason: 接过竞品}
  - click: approve
expect:
  applied: [block_creators]
  state:
    - tool: list_blocked_creators
      args: {}
      has: {rows: [{name: PixelOtter, customer: 华为}]}
