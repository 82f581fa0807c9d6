about: A customer's name typed with the wrong character makes no new customer.
language: zh
steps:
  - say: 清萝美妆那个项目 人数改成25
    script: [{tool: save_current_requirements, args: {project: 春季上新种草, creator_count: "25"}}]
    expect: {card: [青萝美妆], never: [{tool: save_project}, {tool: preview_customer_update}]}
  - click: approve
expect:
  state:
    - {tool: get_current_requirements, args: {project: 春季上新种草}, has: {brief: {creator_count: 25}}}
