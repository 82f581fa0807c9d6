about: A creator who was vetted last week is answered from the store, with no card to approve.
language: en
focus: Mate 90
setup:
  - {tool: vet_creators, args: {project: Mate 90, creators: [PixelHeron]}}
steps:
  - wait: 168h
  - say: are PixelHeron's followers real?
    script:
      - {tool: vet_creators, args: {creators: [PixelHeron]}}
      - say: This is from the check that was already paid for.
    expect: {proposes: false, shows: [real followers], card: [Oct 12]}
expect:
  applied: []
  state:
    - {tool: list_spend, has: {total: {charged: {credits: 3}}}}
