about: A group that is pinned to a project gives it to whoever speaks there.
language: zh
steps:
  - chat: 星舟群
    user: admin
    say: 这个群以后就固定聊星舟的直播项目
    script: [{tool: save_group, args: {project: 春季上新直播}}]
  - {chat: 星舟群, user: admin, click: approve, expect: {applied: [save_group]}}
  - chat: 星舟群
    say: 预算多少
    script: [{say: 50 万元。}]
    expect: {shows: ['50 ?万|500,?000']}
