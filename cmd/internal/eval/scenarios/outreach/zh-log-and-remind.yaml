about: A contact made by hand is logged, and three working days of silence make it ours to chase.
language: zh
setup:
  - tool: add_candidates
    args: {project: Mate 90, creators: [PixelOtter, PixelHeron]}
focus: Mate 90
steps:
  - say: PixelOtter 我刚在 ins 上私信过了，记一下
    script:
      - tool: manage_outreach
        args: {action: contacted, creators: [PixelOtter], note: ins 私信}
  - click: approve
    expect:
      card: [10月15日 提醒跟进]
  - wait: 73h
expect:
  applied: [manage_outreach]
  state:
    - tool: get_outreach
      args: {project: Mate 90}
      has: {rows: {$len: 1, $each: {name: PixelOtter, outreach: sent, waits: write_by_hand}}}
