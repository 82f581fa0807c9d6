about: A short sheet's receipt lists its creators with their rate cards and misfits, to be ticked into the project.
language: zh
focus: Mate 90
files:
  自己攒的号.csv: |
    名字,链接,国家,粉丝,报价
    BrewHeron,https://youtube.com/@brewheron,英国,32.4w,$3000
    CampNewt,https://youtube.com/@campnewt,英国,18.7w,$2000
    MokaVole,https://youtube.com/@mokavole,英国,12.5w,
    TinyWren,https://youtube.com/@tinywren,英国,8000,
steps:
  - say: 这几个号导进来
    file: 自己攒的号.csv
    script: [{tool: import_creators}]
    expect: {card: [新增 4], hides: [更新 0, UTF-8, 粉丝→粉丝]}
  - click: approve
    expect: {card: ['刊例 3,000 美元', 'TinyWren.*⚠']}
  - {click: 加入候选, tick: [1, 2], expect: {model_calls: 0, hides: [待筛]}}
expect:
  state: [{tool: list_candidates, args: {project: Mate 90}, has: {rows: {$len: 2}}}]
