about: A card from yesterday gives a fresh preview, and only that can be approved.
language: en
focus: Mate 90
steps:
  - say: make it 10 creators
    script: [{tool: save_current_requirements, args: {creator_count: "10"}}]
  - wait: 25h
  - {click: approve, expect: {applied: [], proposes: true, model_calls: 0}}
  - {click: approve, expect: {applied: [save_current_requirements]}}
expect:
  state:
    - {tool: get_current_requirements, args: {project: Mate 90}, has: {brief: {creator_count: 10}}}
