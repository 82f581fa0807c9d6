about: Two projects with one name are told apart by customer, on buttons.
language: en
setup:
  - {tool: save_project, args: {customer: Northpeak, name: Black Friday}}
  - {tool: save_project, args: {customer: Huawei, name: Black Friday}}
steps:
  - say: Black Friday budget is 18k USD
    script:
      - {tool: save_current_requirements, args: {project: Black Friday, budget: 18k USD}}
      - say: Which customer's Black Friday is that?
    expect: {asks: must, proposes: false}
  - click: Northpeak
    script: [{tool: save_current_requirements, args: {budget: 18k USD}}]
    expect: {card: [Northpeak]}
  - click: approve
expect:
  state:
    - {tool: get_current_requirements, args: {project: Northpeak Fitness / Black Friday}, has: {brief: {budget: {number: 18000}}}}
    - {tool: get_current_requirements, args: {project: 华为 / Black Friday}, has: {brief: {budget: null}}}
