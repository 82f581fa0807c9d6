about: '"结案" closes the project that was named, and no other.'
language: zh
focus: Mate 90
steps:
  - say: 星舟的直播结案了，关掉吧
    script: [{tool: save_project, args: {project: 春季上新直播, closed: true}}]
  - click: approve
expect:
  state:
    - {tool: list_projects, has: {projects: {$len: 3, $not: [{name: 春季上新直播}]}}}
