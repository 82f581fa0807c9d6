about: Terms agreed in shorthand become one deal, with the creator's fee and the client's price kept apart.
language: zh
focus: Mate 90
setup:
  - tool: add_candidates
    args: {project: Mate 90, creators: [PixelHeron, CircuitNewt]}
steps:
  - say: PixelHeron 谈定了，给他3500刀，对客4200，一条专题，20号交稿，28号上线
    script:
      - tool: record_deal
        args: {creators: [PixelHeron], stage: confirmed, cost: 3500刀, client_price: 4200刀, deliverables: [专题], draft_due: "2026-10-20", publish_due: "2026-10-28"}
    expect:
      proposes: true
      card: [已定档, "3,500 美元", "4,200 美元"]
      model_calls: 3
  - click: approve
expect:
  applied: [record_deal]
  state:
    - tool: list_deals
      args: {project: Mate 90}
      has:
        deals:
          $len: 1
          $each: {stage: confirmed, cost: {number: 3500}, client_price: {number: 4200}, posts: [{draft_due: "2026-10-20", publish_due: "2026-10-28"}]}
