about: A wish that contradicts the brief, and that the manager is unsure of, is put to them as a question.
language: zh
focus: Mate 90
steps:
  - say: 客户又说想要500万粉以上的大号，不知道是只加一个还是整体都换，你给我两个选项我点一下
    script:
      - tool: ask_user
        args: {question: 500万粉超出了现在的范围。是加一位头部，还是整体都换？, needs: other, options: [只加一位头部, 整体都换]}
    expect: {asks: must, proposes: false, card: ['\[.+\] \[.+\]']}
expect:
  applied: []
