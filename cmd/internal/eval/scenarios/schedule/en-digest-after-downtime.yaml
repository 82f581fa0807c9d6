about: A digest that was set in a group posts there, once after days of downtime, and names what is overdue.
language: en
focus: Mate 90
setup:
  - tool: add_candidates
    args: {project: Mate 90, creators: [PixelHeron]}
  - tool: record_deal
    args: {project: Mate 90, creators: [PixelHeron], stage: confirmed, draft_due: "2026-10-14"}
steps:
  - say: Post a digest of Mate 90 here every morning at 9
    chat: team
    script:
      - tool: save_schedule
        args: {kind: project_digest, project: Mate 90, at: "09:00"}
  - click: approve
    chat: team
  - wait: 96h
    chat: team
    expect:
      card: ["Overdue: PixelHeron .draft", Sent late]
      model_calls: 0
  - wait: 1h
    chat: team
    expect:
      silent: true
expect:
  applied: [save_schedule]
