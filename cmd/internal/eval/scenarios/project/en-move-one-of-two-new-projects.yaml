about: Of two new projects on a card, only the one that is named moves to another customer.
language: en
steps:
  - say: new client Fernway, we add 25%. two projects, Ridgeline and Basecamp
    script:
      - tool: preview_customer_update
        args: {customer: Fernway, markup: "25"}
        also:
          - {tool: save_project, args: {customer: Fernway, name: Ridgeline}}
          - {tool: save_project, args: {customer: Fernway, name: Basecamp}}
  - say: sorry, Basecamp is Huawei's
    script: [{tool: save_project, args: {project: Fernway / Basecamp, customer: 华为}}]
  - {click: approve, every: true}
expect:
  state:
    - {tool: resolve_customer, args: {query: Fernway}, has: {customer: {markup: "25"}, projects: [Ridgeline]}}
    - {tool: resolve_project, args: {query: Basecamp}, has: {project: {customer: 华为}}}
