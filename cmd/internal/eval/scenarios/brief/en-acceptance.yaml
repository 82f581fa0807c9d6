about: After a bare "yes", Daren works on the project that it asked about, though another was in focus.
language: en
focus: 春季上新种草
steps:
  - say: morning, where were we with the phone one
    swap: {say: "Shall we carry on with Huawei's Mate 90 新品推广?"}
    expect: {asks: must}
  - say: yes, and bump it to 12 creators
    script:
      - {tool: save_current_requirements, args: {creator_count: "12"}}
    expect: {card: [Mate 90], model_calls: 2}
  - click: approve
expect:
  state:
    - {tool: get_current_requirements, args: {project: Mate 90}, has: {brief: {creator_count: 12}}}
    - {tool: get_current_requirements, args: {project: 春季上新种草}, has: {version: 1}}
