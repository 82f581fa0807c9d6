about: A quote goes to the project of the candidate that it names, though another is in focus.
language: en
focus: 春季上新直播
setup:
  - {tool: add_candidates, args: {project: Mate 90, creators: [PixelHeron]}}
steps:
  - say: heron quoted 3000 USD
    script: [{tool: record_quotes, args: {quotes: [{creator: heron, price: 3000 USD}]}}]
    expect: {proposes: true, card: [Mate 90], hides: [春季上新]}
