about: A limit can be taken off altogether.
language: en
focus: Mate 90
setup:
  - {tool: save_current_requirements, args: {project: Mate 90, max_price: 3000 USD}}
steps:
  - say: scrap the per-creator cap, client doesn't care anymore
    script: [{tool: save_current_requirements, args: {max_price: none}}]
  - click: approve
expect:
  state:
    - {tool: get_current_requirements, args: {project: Mate 90}, has: {brief: {max_price: null, budget: {number: 40000}}}}
