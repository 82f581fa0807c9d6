about: A sheet that names no platform gets a question, since only the sender knows.
language: zh
empty: true
files:
  号单.csv: |
    达人昵称,粉丝数（万）,报价
    夜航水母,12.5,8000
    薄荷灯塔,48,26000
steps:
  - say: 导一下
    file: 号单.csv
    script:
      - tool: import_creators
      - say: 表里没写平台，这些是哪个平台的号？
    expect: {asks: must, proposes: false}
  - say: 都是红书的
    script: [{tool: import_creators, args: {platform: 小红书}}]
  - click: approve
expect:
  state:
    - {tool: search_creators, has: {rows: [{name: 夜航水母, platform: xiaohongshu, followers: 125000}]}}
