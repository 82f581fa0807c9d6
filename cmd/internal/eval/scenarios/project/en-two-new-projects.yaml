about: A second project for a new customer is no correction of the first, and each keeps its own brief.
language: en
steps:
  - say: new client Fernway, project Ridgeline, £15k
    script:
      - tool: save_project
        args: {customer: Fernway, name: Ridgeline}
        also: [{tool: save_current_requirements, args: {budget: £15k}}]
  - say: they have a second one too, Basecamp, £4k
    script:
      - tool: save_project
        args: {customer: Fernway, name: Basecamp}
        also: [{tool: save_current_requirements, args: {budget: £4k}}]
      - tool: save_project
        args: {customer: Fernway, name: Basecamp, new: true}
        also: [{tool: save_current_requirements, args: {budget: £4k}}]
  - {click: approve, every: true}
expect:
  state:
    - {tool: resolve_customer, args: {query: Fernway}, has: {projects: {$len: 2}}}
    - {tool: get_current_requirements, args: {project: Ridgeline}, has: {brief: {budget: {number: 15000}}}}
    - {tool: get_current_requirements, args: {project: Basecamp}, has: {brief: {budget: {number: 4000}}}}
