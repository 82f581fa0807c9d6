about: “剩下的都要” approves those whom the client has not answered, and leaves an earlier no alone.
language: zh
focus: Mate 90
setup:
  - {tool: add_candidates, args: {project: Mate 90, creators: [PixelHeron, CircuitNewt, PixelOtter]}}
  - {tool: record_creator_review, args: {project: Mate 90, creators: [1-3]}}
  - {tool: confirm_shortlist, args: {project: Mate 90}}
  - {tool: record_client_feedback, args: {project: Mate 90, creators: [2], decision: rejected}}
steps:
  - say: 客户微信说了，剩下的都要
    script: [{tool: record_client_feedback, args: {decision: approved}}]
  - click: approve
    expect: {hides: [重新发给客户]}
expect:
  state:
    - tool: list_candidates
      args: {project: Mate 90}
      has: {rows: [{row: 1, selection: client_approved}, {row: 2, selection: client_rejected}, {row: 3, selection: client_approved}]}
