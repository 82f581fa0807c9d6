about: A new customer's name, spelt again, replaces the card with the slip.
language: en
steps:
  - say: add a customer, Northwnid Audio, 20% markup
    script: [{tool: preview_customer_update, args: {customer: Northwnid Audio, markup: "20"}}]
  - say: sorry, Northwind Audio
    script: [{tool: preview_customer_update, args: {customer: Northwind Audio}}]
    expect: {card: [Replaced]}
  - {click: approve, every: true}
expect:
  applied: [preview_customer_update]
  state:
    - {tool: resolve_customer, args: {query: Northwnid Audio}, has: {customer: {name: Northwind Audio, markup: "20"}}}
