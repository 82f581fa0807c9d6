about: Ticked rows are added with no model call, and the model knows of it afterwards.
language: en
focus: Mate 90
steps:
  - say: pull a few from our library
    script:
      - {tool: search_creators, args: {limit: 5}}
      - say: All of these fit the brief.
  - {click: Add ticked, tick: [1, 3], expect: {applied: [add_candidates], model_calls: 0}}
  - say: approve both of those
    script: [{tool: record_creator_review, args: {creators: ["1", "3"], decision: approved}}]
  - click: approve
expect:
  state:
    - {tool: list_candidates, args: {project: Mate 90, status: approved}, has: {rows: {$len: 2}}}
