about: Each change lands in the project that was last named.
language: zh
focus: Mate 90
steps:
  - say: 先看下星舟那个，人数定15个
    script: [{tool: save_current_requirements, args: {project: 春季上新直播, creator_count: "15"}}]
  - click: approve
  - say: 粉丝也提到30w以上
    script: [{tool: save_current_requirements, args: {followers: 30w以上}}]
  - click: approve
  - say: 回到华为，人数10个
    script: [{tool: save_current_requirements, args: {project: Mate 90, creator_count: "10"}}]
  - click: approve
expect:
  state:
    - {tool: get_current_requirements, args: {project: 春季上新直播}, has: {brief: {creator_count: 15, followers: {min: 300000}}}}
    - {tool: get_current_requirements, args: {project: Mate 90}, has: {brief: {creator_count: 10, followers: {min: 50000}}}}
