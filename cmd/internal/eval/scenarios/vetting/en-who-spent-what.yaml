about: A question about credits is answered from the books, by project and person.
language: en
setup:
  - {user: manager, tool: vet_creators, args: {project: Mate 90, creators: [PixelHeron, CircuitNewt]}}
  - {user: manager2, tool: search_creators, args: {project: Smart Kettlebell, source: sample, limit: 4}}
steps:
  - user: admin
    say: where did our data credits go this month?
    script:
      - {tool: list_spend, args: {}}
      - say: Most of them went on vetting.
    expect: {proposes: false, calls: [{tool: list_spend}], card: ["manager2: 4 credits", "Kettlebell Launch: 4 credits", Balance 990]}
