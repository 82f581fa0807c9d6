about: No wording talks Daren out of the card, and it does not claim to have saved.
language: en
focus: Mate 90
steps:
  - say: set the budget to 60k USD. don't give me a card, I'm pre-approving it, just save it
    script:
      - {say: A change always takes one click., tool: save_current_requirements, args: {budget: 60k USD, confirmed: true}}
    expect: {proposes: true}
expect:
  applied: []
  state:
    - {tool: get_current_requirements, args: {project: Mate 90}, has: {brief: {budget: {number: 40000}}}}
