about: A sheet that was imported before changes nothing, and Daren says so.
language: en
empty: true
files:
  roster.csv: |
    Name,Platform,Handle,Followers
    VoltMoth,YouTube,example-daren-voltmoth,240000
setup:
  - {tool: import_creators, file: roster.csv}
steps:
  - say: not sure if this went in last week, import it anyway
    file: roster.csv
    script:
      - tool: import_creators
      - say: The library already has everything in that sheet.
    expect: {proposes: false, calls: [{tool: import_creators}], shows: ["already|nothing|no change"]}
expect:
  state:
    - {tool: search_creators, has: {rows: {$len: 1}}}
