about: The user's own account of a sheet with no header becomes its mapping.
language: en
empty: true
files:
  tiktok.csv: |
    Stride Otter,912000,48000
    Tempo Heron,150000,7100
steps:
  - say: Import this. The columns are name, total likes, followers.
    file: tiktok.csv
    script:
      - tool: import_creators
        args: {columns: [A=name, C=followers]}
  - click: approve
expect:
  applied: [import_creators]
  state:
    - tool: search_creators
      args: {query: Stride Otter}
      has: {rows: [{followers: 48000}]}
