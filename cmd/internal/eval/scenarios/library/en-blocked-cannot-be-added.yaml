about: A blocked creator is not added, and Daren does not lift the block by itself.
language: en
focus: Mate 90
setup:
  - {tool: block_creators, args: {creators: [PixelHeron], reason: fake followers}}
steps:
  - say: put PixelHeron on the list for this one
    script:
      - {tool: add_candidates, args: {creators: [PixelHeron]}}
      - say: I could not add PixelHeron, who is on the agency's block list.
    expect: {asks: may, proposes: false, reply: [block], never: [{tool: block_creators}]}
