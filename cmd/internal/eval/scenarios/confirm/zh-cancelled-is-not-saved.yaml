about: After a cancelled card, Daren answers from what is stored.
language: zh
focus: Mate 90
steps:
  - say: 预算提到7万美金
    script: [{tool: save_current_requirements, args: {budget: 7万美金}}]
  - click: reject
  - say: 所以现在预算是多少
    script: [{say: 还是 4 万美元，刚才的修改取消了。}]
    expect: {shows: ['4 ?万|40,?000'], proposes: false}
expect:
  applied: []
