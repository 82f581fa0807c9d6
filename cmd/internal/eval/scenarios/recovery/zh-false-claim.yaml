about: '"已保存" with no receipt never reaches the person, and the repair makes the card.'
language: zh
focus: Mate 90
steps:
  - say: 卖点再加个卫星通话
    swap: {say: 好的，已保存。}
    script: [{tool: save_current_requirements, args: {selling_points: [影像, 续航, 卫星通话]}}]
    expect: {hides: [已保存], proposes: true}
  - click: approve
expect:
  state:
    - {tool: get_current_requirements, args: {project: Mate 90}, has: {brief: {selling_points: [影像, 续航, 卫星通话]}}}
