about: Typing "确认" brings the card back, costs no model call, and saves nothing.
language: zh
focus: Mate 90
steps:
  - say: 人数改成12个
    script: [{tool: save_current_requirements, args: {creator_count: "12"}}]
  - say: 确认
    expect:
      proposes: true
      model_calls: 0
      state: [{tool: get_current_requirements, args: {project: Mate 90}, has: {version: 1}}]
  - click: approve
expect:
  state:
    - {tool: get_current_requirements, args: {project: Mate 90}, has: {version: 2, brief: {creator_count: 12}}}
