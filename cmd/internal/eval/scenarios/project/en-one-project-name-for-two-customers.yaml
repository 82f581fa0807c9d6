about: Another customer's project of the same name takes neither the place of a new customer's, nor their markup and brief.
language: en
steps:
  - say: new client Fernway, we add 25%. project Black Friday, £15k
    script:
      - tool: preview_customer_update
        args: {customer: Fernway, markup: "25"}
        also:
          - {tool: save_project, args: {customer: Fernway, name: Black Friday}}
          - {tool: save_current_requirements, args: {budget: £15k}}
  - say: Huawei is doing a Black Friday too, set that up
    script:
      - {tool: save_project, args: {customer: 华为, name: Black Friday}}
      - {tool: save_project, args: {customer: 华为, name: Black Friday, new: true}}
    expect: {hides: [Replaced, 25%, '£15,000']}
  - {click: approve, every: true}
expect:
  state:
    - {tool: get_current_requirements, args: {project: Fernway Black Friday}, has: {brief: {budget: {number: 15000}}}}
    - {tool: resolve_project, args: {query: 华为 Black Friday}, has: {project: {customer: 华为}}}
