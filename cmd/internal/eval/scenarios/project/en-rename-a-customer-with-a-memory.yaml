about: A new customer's right name reaches what is to be remembered of them, and the card loses nothing.
language: en
steps:
  - say: new client Northwind, project Ridgeline, £15k. remember that they never want gambling channels
    script:
      - tool: save_project
        args: {customer: Northwind, name: Ridgeline}
        also:
          - {tool: save_current_requirements, args: {budget: £15k}}
          - {tool: remember, args: {about: Northwind, text: No gambling channels}}
  - say: wrong name, the client is Borealis
    script: [{tool: preview_customer_update, args: {customer: Northwind, rename: Borealis}}]
    expect: {card: [Borealis / Ridgeline, gambling]}
  - {click: approve, every: true}
expect:
  state:
    - {tool: resolve_customer, args: {query: Northwind}, has: {status: failed}}
    - {tool: get_current_requirements, args: {project: Borealis Ridgeline}, has: {brief: {budget: {number: 15000}}}}
