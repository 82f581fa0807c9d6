about: Vetting fewer, before the click, closes the first card, so that both cannot be paid for.
language: zh
focus: Mate 90
setup:
  - {tool: add_candidates, args: {project: Mate 90, creators: [PixelHeron, CircuitNewt]}}
steps:
  - say: 这两个候选帮我背调一下
    script: [{tool: vet_creators, args: {}}]
  - say: 算了，只查 PixelHeron
    script: [{tool: vet_creators, args: {creators: [PixelHeron]}}]
    expect: {card: [已由新卡代替, 最多花 3 点]}
  - {click: approve, every: true}
expect:
  state:
    - {tool: list_spend, has: {total: {charged: {credits: 3}}}}
