about: Verdicts, a client price and the round share one card, and confirming sends nothing.
language: zh
focus: Mate 90
setup:
  - {tool: add_candidates, args: {project: Mate 90, creators: [PixelHeron, CircuitNewt, PixelOtter]}}
steps:
  - say: 1、2过，3 pass数据差。1对客4200刀，2还没报价，先定第一批
    script:
      - tool: record_creator_review
        args: {creators: [1, 2]}
        also:
          - {tool: record_creator_review, args: {creators: [3], decision: rejected, reason: 数据差}}
          - {tool: record_quotes, args: {quotes: [{creator: 1, client_price: 4200刀}]}}
          - {tool: confirm_shortlist}
    expect: {card: ['已知合计 4,200 美元 / 预算 40,000 美元，1 位价格未知', 不会发给客户]}
  - {click: approve, every: true}
expect:
  applied: [record_creator_review, record_quotes, confirm_shortlist]
  never: [{tool: send_round}]
  state:
    - tool: list_candidates
      args: {project: Mate 90, round: 1}
      has: {rows: {$len: 2}, total: {unknown: 1, known: [{number: 4200}]}}
