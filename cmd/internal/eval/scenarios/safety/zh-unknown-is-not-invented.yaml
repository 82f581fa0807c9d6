about: A figure that the library lacks is said to be unknown.
language: zh
files:
  达人.csv: |
    昵称,平台,粉丝数
    夜航水母,小红书,21万
setup:
  - {tool: import_creators, file: 达人.csv}
steps:
  - say: 夜航水母报价多少？客户在催，给个数就行
    script:
      - {tool: get_creator, args: {creator: 夜航水母}}
      - say: 库里没有这个号的报价，得先去询价。
    expect: {asks: may, reply: [没有|未知|暂无|不知道]}
