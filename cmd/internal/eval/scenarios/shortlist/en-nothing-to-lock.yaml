about: With nobody approved, Daren says why there is no round, and approves nobody by itself.
language: en
focus: Mate 90
setup:
  - {tool: add_candidates, args: {project: Mate 90, creators: [PixelHeron, CircuitNewt]}}
steps:
  - say: lock in the ones we've approved
    script:
      - tool: confirm_shortlist
      - say: I could not confirm a round, because nobody is approved yet.
    expect: {asks: may, proposes: false, reply: [approv|pending|review]}
