about: When nothing says whether a name corrects the open card or adds to it, the person settles that with a button.
language: en
steps:
  - say: add a customer, Northwind, 20% markup
    script: [{tool: preview_customer_update, args: {customer: Northwind, markup: "20"}}]
  - say: Borealis
    swap: {tool: preview_customer_update, args: {customer: Borealis}}
    script: [{say: "Is that in place of Northwind?"}]
    expect: {asks: must, proposes: false}
  - click: rename it
    script: [{tool: preview_customer_update, args: {customer: Northwind, rename: Borealis}}]
  - {click: approve, every: true}
expect:
  state:
    - {tool: resolve_customer, args: {query: Northwind}, has: {status: failed}}
    - {tool: resolve_customer, args: {query: Borealis}, has: {customer: {markup: "20"}}}
