about: The receipt of closing a project says so once.
language: zh
focus: Mate 90
steps:
  - say: 这个项目结了
    script: [{tool: save_project, args: {closed: true}}]
  - click: approve
    expect: {card: [项目已结束], hides: [进行中]}
