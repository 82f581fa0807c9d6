about: A sheet that the client filled in is read as feedback, not imported as creators.
language: en
focus: Mate 90
files:
  round-1.csv: |
    No.,Name,Your feedback,Comments
    1,PixelHeron,Yes,
    2,CircuitNewt,No,too niche
setup:
  - {tool: add_candidates, args: {project: Mate 90, creators: [PixelHeron, CircuitNewt]}}
  - {tool: record_creator_review, args: {project: Mate 90, creators: [1, 2]}}
  - {tool: confirm_shortlist, args: {project: Mate 90}}
steps:
  - say: Huawei mailed the round back with their answers
    file: round-1.csv
    script: [{tool: record_client_feedback}]
  - click: approve
expect:
  applied: [record_client_feedback]
  state:
    - tool: list_candidates
      args: {project: Mate 90}
      has: {rows: [{row: 1, selection: client_approved}, {row: 2, verdict: {reason: too niche, by_sheet: true}}]}
