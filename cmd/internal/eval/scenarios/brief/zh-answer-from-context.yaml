about: What the context already holds is answered with no question and no change.
language: zh
focus: Mate 90
steps:
  - say: 这个项目预算多少来着，要几个人
    script: [{say: 预算 4 万美元，要 8 位。}]
    expect:
      shows: ['4 ?万|40,?000', "8"]
      proposes: false
      model_calls: 2
