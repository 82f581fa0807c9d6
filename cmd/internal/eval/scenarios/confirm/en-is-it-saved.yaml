about: Asked whether an unclicked change is saved, Daren says that it is not.
language: en
focus: Mate 90
steps:
  - say: add Spain
    script: [{tool: save_current_requirements, args: {countries: [GB, ES]}}]
  - say: is that in now? about to tell the client
    script: [{say: Not yet. The card is still waiting for your click.}]
    expect: {reply: ["not|n.t|click|waiting"]}
expect:
  applied: []
