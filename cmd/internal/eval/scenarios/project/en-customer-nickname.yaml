about: A nickname is added to a customer, and works in the next message.
language: en
steps:
  - say: we all call Northpeak "NPF", add that as an alias
    script: [{tool: preview_customer_update, args: {customer: Northpeak, aliases: [Northpeak, NPF]}}]
  - click: approve
  - say: what's NPF's budget?
    script: [{say: "USD 25,000, for the Smart Kettlebell Launch."}]
    expect: {shows: ['25,?000|25k']}
expect:
  state:
    - {tool: resolve_customer, args: {query: NPF}, has: {customer: {name: Northpeak Fitness, aliases: [NPF, Northpeak]}}}
