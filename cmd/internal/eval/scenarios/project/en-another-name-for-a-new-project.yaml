about: A wholly different name for a new project ends as one project with its brief, and nobody is asked.
language: en
steps:
  - say: new client Fernway, we add 25%. project Spring Push, £15k
    script:
      - tool: preview_customer_update
        args: {customer: Fernway, markup: "25"}
        also:
          - {tool: save_project, args: {customer: Fernway, name: Spring Push}}
          - {tool: save_current_requirements, args: {project: Spring Push, budget: £15k}}
  - say: no, call it Ridgeline
    script:
      - {tool: save_project, args: {customer: Fernway, name: Ridgeline}}
      - {tool: save_project, args: {project: Fernway / Spring Push, customer: Fernway, name: Ridgeline}}
    expect: {card: [Replaced, Fernway / Ridgeline, '£15,000', 25%], hides: [→, not saved yet]}
  - {click: approve, every: true}
expect:
  state:
    - {tool: resolve_customer, args: {query: Fernway}, has: {customer: {markup: "25"}, projects: {$len: 1}}}
    - {tool: get_current_requirements, args: {project: Ridgeline}, has: {brief: {budget: {number: 15000}}}}
