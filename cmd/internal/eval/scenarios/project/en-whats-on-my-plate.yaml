about: An open question about one's work is answered by a list, with no question back.
language: en
steps:
  - say: what have I got on at the moment
    script:
      - tool: list_projects
      - say: None of yours has candidates yet.
    expect: {shows: [Mate 90, 春季上新种草, 春季上新直播], proposes: false, model_calls: 3}
