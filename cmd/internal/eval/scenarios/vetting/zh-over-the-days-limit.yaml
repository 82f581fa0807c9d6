about: Vetting that the day's limit cannot bear is refused with the figures, and nothing is spent.
language: zh
focus: Mate 90
config:
  policy: {daily_credits: 2}
steps:
  - say: PixelHeron 和 CircuitNewt 都背调一下
    script:
      - {tool: vet_creators, args: {creators: [PixelHeron, CircuitNewt]}}
      - say: 没查成：这次最多要 6 点，今天的额度只剩 2 点。
    expect: {asks: may, proposes: false, reply: [额度]}
expect:
  applied: []
