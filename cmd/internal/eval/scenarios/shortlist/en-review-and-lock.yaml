about: A verdict and the round that depends on it come from one line.
language: en
focus: Mate 90
setup:
  - {tool: add_candidates, args: {project: Mate 90, creators: [PixelHeron, CircuitNewt, ByteVole]}}
steps:
  - say: PixelHeron and ByteVole are good, CircuitNewt is a maybe. lock round one
    script:
      - tool: record_creator_review
        args: {creators: [PixelHeron, ByteVole]}
        also:
          - {tool: record_creator_review, args: {creators: [CircuitNewt], decision: maybe}}
          - {tool: confirm_shortlist}
  - {click: approve, every: true}
expect:
  applied: [record_creator_review, confirm_shortlist]
  state:
    - {tool: get_project_status, args: {project: Mate 90}, has: {candidates: {shortlisted: 2, maybe: 1}}}
