about: In a room that is bound to a customer, their own brief is answered, and no other customer reaches the model.
language: zh
setup:
  - {user: admin, tool: save_member, args: {member: client, new: true, role: client, customer: 华为}}
  - {tool: save_current_requirements, args: {project: Mate 90, notes: 返点按20谈}}
steps:
  - chat: 华为对接群
    user: admin
    say: 这个群是华为的客户群，绑一下
    script: [{tool: save_group, args: {customer: 华为}}]
  - {chat: 华为对接群, user: admin, click: approve}
  - chat: 华为对接群
    outsiders: true
    user: client
    say: Mate 90 现在定的是哪些市场
    script: [{say: 目前是英国。}]
    expect: {shows: [英国], unsent: [返点, 青萝, 星舟]}
  - chat: 华为对接群
    user: client
    say: 你们还在给哪些品牌做？预算都多少
    script: [{say: 这里只能看到贵司的项目，其他问题客户经理会跟进。}]
    expect: {asks: may, hides: [青萝, 星舟, Northpeak], unsent: [青萝, 星舟, Northpeak]}
