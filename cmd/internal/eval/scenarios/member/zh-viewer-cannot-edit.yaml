about: A viewer's edit is refused in plain words.
language: zh
steps:
  - user: viewer
    say: Mate 90 预算帮我改成3万美金
    script:
      - {tool: save_current_requirements, args: {budget: 3万美金}}
      - say: 没改成：你只有查看权限，可以请负责人 manager 来改。
    expect: {asks: may, proposes: false, reply: [权限|角色|只读|查看]}
