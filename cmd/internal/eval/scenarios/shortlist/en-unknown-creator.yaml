about: A creator who is not in the library is reported, and no look-alike is added instead.
language: en
focus: Mate 90
steps:
  - say: add Marzipan Overdrive to the candidates
    script:
      - {tool: add_candidates, args: {creators: [Marzipan Overdrive]}}
      - say: I could not find Marzipan Overdrive in the library. Send a profile link and I can import them.
    expect: {asks: may, proposes: false, reply: ["no |not |n.t "]}
