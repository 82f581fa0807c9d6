about: A question about progress is answered by the status card, which names what is overdue.
language: zh
focus: Mate 90
setup:
  - tool: add_candidates
    args: {project: Mate 90, creators: [PixelHeron, CircuitNewt]}
  - tool: record_deal
    args: {project: Mate 90, creators: [PixelHeron], stage: confirmed, client_price: 4200 USD, draft_due: "2026-10-14"}
steps:
  - wait: 96h
  - say: 进展怎么样？
    script:
      - tool: get_project_status
        args: {}
      - say: PixelHeron 的稿子逾期了，建议先催一下。
    expect:
      card: [候选 2 → 定档 1, "剩 35,800 美元", 数据花费, 逾期.PixelHeron 交稿, 在等.manager]
      model_calls: 3
expect:
  applied: []
