about: Pasted profile links become creators, though their figures are unknown.
language: zh
empty: true
steps:
  - say: |
      这俩号先收进库里
      https://www.youtube.com/@example-daren-lantern
      https://www.tiktok.com/@example.daren.moth?is_from_webapp=1
    script: [{tool: import_creators}]
  - click: approve
expect:
  state:
    - {tool: search_creators, has: {rows: [{platform: youtube, followers: null}, {platform: tiktok}]}}
