about: A rate card's rebate and second price are not imported, and the card names both.
language: zh
empty: true
files:
  小红书刊例.csv: |
    昵称,粉丝数,内容标签,图文报价,视频报价,返点,档期
    阿獭测评,125000,数码,8000,12000,20%,11月
    小鹭下厨,30000,美食,3000,5000,15%,12月
steps:
  - say: 导入这份刊例
    file: 小红书刊例.csv
    script: [{tool: import_creators, args: {}}]
    expect: {proposes: true, card: ['不导入的列\n.*视频报价 · 返点', 未用「视频报价」]}
