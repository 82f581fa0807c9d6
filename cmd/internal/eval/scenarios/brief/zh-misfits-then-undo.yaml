about: A brief change names the candidate who no longer fits and rejects nobody, and its receipt undoes it with no model call.
language: zh
focus: Mate 90
setup:
  - tool: add_candidates
    args: {project: Mate 90, creators: [PixelHeron]}
steps:
  - say: 客户改了，市场只做日本
    script:
      - tool: save_current_requirements
        args: {countries: [JP]}
    expect:
      card: [不再符合, PixelHeron]
      never: [{tool: record_creator_review}]
  - click: approve
  - click: 撤销
    expect:
      card: [撤销需求第 2 版, 日本 → 英国]
      model_calls: 0
  - click: approve
    expect:
      card: [已撤销第 2 版]
      model_calls: 0
expect:
  applied: [save_current_requirements, undo_brief_change]
  state:
    - tool: get_current_requirements
      args: {project: Mate 90}
      has: {version: 3, brief: {countries: [GB]}}
