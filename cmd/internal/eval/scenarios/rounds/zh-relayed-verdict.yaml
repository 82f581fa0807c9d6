about: What the client said is recorded as relayed, and their reason reaches the next search.
language: zh
focus: Mate 90
setup:
  - {tool: add_candidates, args: {project: Mate 90, creators: [PixelHeron, CircuitNewt, PixelOtter]}}
  - {tool: record_creator_review, args: {project: Mate 90, creators: [1-3]}}
  - {tool: confirm_shortlist, args: {project: Mate 90}}
steps:
  - say: 客户说1、3要，2 pass，想要德国的
    script:
      - tool: record_client_feedback
        args: {creators: [1, 3], decision: approved}
        also: [{tool: record_client_feedback, args: {creators: [2], decision: rejected, reason: 想要德国的}}]
    expect: {card: [转述]}
  - click: approve
  - say: 再补两个看看
    script: [{tool: search_creators, args: {countries: [DE], limit: 6}}, {say: 按客户的意见，这次只找了德国的。}]
    expect: {sent: ['client_rejected.*德国'], hides: [CircuitNewt], calls: [{tool: search_creators, args: {countries: [/DE|德国/]}}]}
expect:
  applied: [record_client_feedback]
  state:
    - tool: list_candidates
      args: {project: Mate 90}
      has: {rows: [{row: 1, selection: client_approved}, {row: 2, selection: client_rejected, verdict: {relayed: true}}]}
