about: Vetting someone on the list in view charges the project in focus, though they are another's candidate.
language: en
setup:
  - {tool: save_project, args: {customer: Northwind, name: Earbuds}}
  - {tool: add_candidates, args: {project: Mate 90, creators: [PixelHeron]}}
steps:
  - say: for Earbuds, look up PixelHeron in the library
    script: [{tool: search_creators, args: {query: PixelHeron, final: true}}]
  - say: vet PixelHeron
    script: [{tool: vet_creators, args: {creators: [PixelHeron]}}]
    expect: {proposes: true, card: [Earbuds], hides: [Mate 90]}
