about: An agency with no data gets its first project from one sentence.
language: en
empty: true
steps:
  - say: we just signed Fernway Outdoor. set up a project called Trail Shoe Spring for them
    script: [{tool: save_project, args: {customer: Fernway Outdoor, name: Trail Shoe Spring}}]
  - {click: approve, every: true}
expect:
  state:
    - {tool: list_projects, has: {projects: {$len: 1, $each: {name: Trail Shoe Spring, customer: Fernway Outdoor}}}}
