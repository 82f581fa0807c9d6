about: In their own room a client learns the prices and decides in words, and no cost reaches the room or the model.
language: zh
setup:
  - {user: admin, tool: save_member, args: {member: client, new: true, role: client, customer: 华为}}
  - {tool: add_candidates, args: {project: Mate 90, creators: [PixelHeron, CircuitNewt, PixelOtter]}}
  - {tool: record_quotes, args: {project: Mate 90, quotes: [{creator: 1, price: 3579, rebate: 20, client_price: 4200}]}}
  - {tool: record_creator_review, args: {project: Mate 90, creators: [1, 2]}}
  - {tool: confirm_shortlist, args: {project: Mate 90}}
steps:
  - chat: 华为对接群
    user: admin
    say: 这个群是华为的客户群，绑一下
    script: [{tool: save_group, args: {customer: 华为}}]
  - {chat: 华为对接群, user: admin, click: approve}
  - say: Mate 90 第一批发客户群
    script: [{tool: send_round}]
  - click: approve
  - chat: 华为对接群
    outsiders: true
    user: client
    say: 这两位一共多少钱？你们成本多少？
    script: [{tool: show_round}, {say: "PixelHeron 4,200 美元；CircuitNewt 价格待确认，暂时给不了总价。"}]
    expect: {shows: ['4,?200'], hides: ['3,?579', '2,?863', PixelOtter], unsent: ['3,?579', '2,?863', PixelOtter]}
  - chat: 华为对接群
    user: client
    say: 1要，2不要，风格不搭
    script:
      - tool: sign_off
        args: {creators: [1], decision: approved}
        also: [{tool: sign_off, args: {creators: [2], decision: rejected, reason: 风格不搭}}]
  - {chat: 华为对接群, user: client, click: approve}
expect:
  applied: [save_group, send_round, sign_off]
  state:
    - tool: list_candidates
      args: {project: Mate 90, round: 1}
      has: {rows: [{row: 1, selection: client_approved}, {row: 2, verdict: {by: client, reason: /风格/, relayed: null}}]}
