about: An attached sheet with a title row and a unit in its header is previewed, then imported on a click.
language: zh
empty: true
files:
  抖音达人.csv: |
    十月抖音达人名单
    昵称,粉丝数（万）,内容标签,微信
    阿獭测评,12.5,数码,ata_wx_2026
    小鹭下厨,3,美食,
steps:
  - say: 把这张表导入达人库
    file: 抖音达人.csv
    script:
      - tool: import_creators
        args: {}
    expect:
      proposes: true
      card: [新增 2]
      model_calls: 2
  - click: approve
expect:
  applied: [import_creators]
  hides: [ata_wx_2026]
  state:
    - tool: search_creators
      args: {query: 阿獭测评}
      has: {rows: [{platform: douyin, followers: 125000}]}
