about: What is written for the client goes in the pitch, and the agency's own reason stays in the review.
language: zh
focus: Mate 90
setup:
  - {tool: add_candidates, args: {project: Mate 90, creators: [PixelHeron]}}
steps:
  - say: PixelHeron 过，他返点高。给客户的推荐理由写影像评测口碑好，档期11月上旬
    script:
      - tool: record_quotes
        args: {quotes: [{creator: PixelHeron, available: 11月上旬, pitch: 影像评测口碑好}]}
        also:
          - {tool: record_creator_review, args: {creators: [PixelHeron], reason: 返点高}}
    expect: {proposes: true, card: [客户会看到]}
  - {click: approve, every: true}
expect:
  applied: [record_quotes, record_creator_review]
  state:
    - tool: list_candidates
      args: {project: Mate 90}
      has: {rows: [{selection: approved, pitch: {why: 影像评测口碑好}}]}
