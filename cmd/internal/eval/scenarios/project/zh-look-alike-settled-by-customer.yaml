about: When the customer is named, a look-alike project needs no question.
language: zh
steps:
  - say: 青萝的春季上新进度咋样了
    script:
      - {tool: get_project_status, args: {project: 春季上新种草}}
      - say: 需求有了，还没开始找号。
    expect: {shows: [种草|青萝], hides: [星舟], proposes: false, model_calls: 3}
