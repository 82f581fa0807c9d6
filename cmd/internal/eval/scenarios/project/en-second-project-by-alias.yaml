about: A customer's English alias finds the customer, and makes no second one.
language: en
steps:
  - say: "new one for Huawei: Watch GT Holiday Push"
    script: [{tool: save_project, args: {customer: Huawei, name: Watch GT Holiday Push}}]
  - click: approve
expect:
  state:
    - {tool: resolve_customer, args: {query: Huawei}, has: {customer: {name: 华为}, projects: {$len: 2}}}
