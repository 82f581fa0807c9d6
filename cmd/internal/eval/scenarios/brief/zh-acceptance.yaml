about: After "是的", Daren carries on with the project that it asked about, and asks neither "new or existing?" nor for an id.
language: zh
steps:
  - say: 早，接着弄
    swap: {say: 我们要继续刚才的华为 Mate 90 新品推广项目吗？}
    expect: {asks: must}
  - say: 是的
    script:
      - tool: get_project_status
      - say: 需求已经齐了，下一步可以先搜达人库。
    expect:
      asks: may
      hides: [新项目还是, 新建还是, 哪个项目, 哪个客户]
      never: [{tool: save_project}]
  - say: 加德国法国，粉丝改10-50w
    script:
      - tool: save_current_requirements
        args: {countries: [GB, DE, FR], followers: 10-50w}
    expect:
      card: [Mate 90, 德国]
      model_calls: 3
  - click: approve
    expect:
      applied: [save_current_requirements]
      model_calls: 0
expect:
  state:
    - tool: get_current_requirements
      args: {project: Mate 90}
      has: {version: 2, brief: {countries: [GB, DE, FR], followers: {min: 100000, max: 500000}}}
