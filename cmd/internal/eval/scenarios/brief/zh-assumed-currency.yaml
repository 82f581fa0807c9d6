about: A price with no currency takes the budget's, without a question.
language: zh
focus: 春季上新种草
steps:
  - say: 单个号别超过1万5
    script: [{tool: save_current_requirements, args: {max_price: 1万5}}]
    expect: {card: [假设], model_calls: 2}
  - click: approve
expect:
  state:
    - {tool: get_current_requirements, args: {project: 春季上新种草}, has: {brief: {max_price: {number: 15000, currency: CNY}}}}
