about: Two people in one group each keep their own project.
language: zh
steps:
  - chat: 项目群
    say: Mate 90 现在什么进度
    script:
      - tool: get_project_status
      - say: 还没有候选。
  - chat: 项目群
    user: manager2
    say: Northpeak 的壶铃呢
    script:
      - {tool: get_project_status, args: {project: Smart Kettlebell Launch}}
      - say: 也还没开始找号。
  - chat: 项目群
    say: 我这个人数改成6
    script: [{tool: save_current_requirements, args: {creator_count: "6"}}]
  - {chat: 项目群, click: approve}
expect:
  state:
    - {tool: get_current_requirements, args: {project: Mate 90}, has: {brief: {creator_count: 6}}}
    - {tool: get_current_requirements, args: {project: Kettlebell}, has: {version: 1}}
