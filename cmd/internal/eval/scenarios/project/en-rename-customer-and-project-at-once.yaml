about: A new customer and their project, renamed in one breath, both get their right names.
language: en
steps:
  - say: new client Northwind, project Ridgeline, £15k
    script:
      - tool: save_project
        args: {customer: Northwind, name: Ridgeline}
        also: [{tool: save_current_requirements, args: {budget: £15k}}]
  - say: wrong email, sorry. the client is Borealis and the project is Basecamp
    script:
      - tool: preview_customer_update
        args: {customer: Northwind, rename: Borealis}
        also: [{tool: save_project, args: {project: Ridgeline, name: Basecamp}}]
    expect: {card: [Replaced, Borealis / Basecamp]}
  - {click: approve, every: true}
expect:
  state:
    - {tool: resolve_customer, args: {query: Borealis}, has: {projects: [Basecamp]}}
    - {tool: get_current_requirements, args: {project: Basecamp}, has: {brief: {budget: {number: 15000}}}}
