about: A table pasted from a spreadsheet is imported without the model retyping it.
language: en
empty: true
steps:
  - say: "add these to the library\nName\tPlatform\tFollowers\nVoltMoth\tYouTube\t1.2M\nKelpRunner\tTikTok\t86k"
    script: [{tool: import_creators, args: {file: pasted}}]
  - click: approve
expect:
  state:
    - {tool: search_creators, has: {rows: [{name: VoltMoth, followers: 1200000}, {name: KelpRunner, followers: 86000}]}}
