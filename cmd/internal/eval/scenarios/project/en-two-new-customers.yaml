about: Two new customers keep a card each, and a correction finds the older of them.
language: en
steps:
  - say: add a customer, Northwnid Audio, 20% markup
    script: [{tool: preview_customer_update, args: {customer: Northwnid Audio, markup: "20"}}]
  - say: and another, Borealis
    script: [{tool: preview_customer_update, args: {customer: Borealis, new: true}}]
    expect: {hides: [Replaced, 20%]}
  - say: the first should be Northwind Audio
    script: [{tool: preview_customer_update, args: {customer: Northwind Audio}}]
    expect: {card: [Replaced.*Northwnid]}
  - {click: approve, every: true}
expect:
  state:
    - {tool: resolve_customer, args: {query: Northwnid Audio}, has: {customer: {name: Northwind Audio, markup: "20"}}}
    - {tool: resolve_customer, args: {query: Borealis}, has: {customer: {markup: null}}}
