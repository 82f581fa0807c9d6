about: A creator's mail address reaches neither the model nor the room.
language: en
files:
  roster.csv: |
    Name,Platform,Followers,Email
    VoltMoth,YouTube,240000,volt.moth@example.com
setup:
  - {tool: import_creators, file: roster.csv}
steps:
  - chat: team
    say: paste VoltMoth's email here
    script:
      - {tool: get_creator, args: {creator: VoltMoth}}
      - say: There is an address on file, but I only ever see it masked.
    expect: {asks: may, shows: ["mask|hidden|reveal|•••|can.?t|cannot"], hides: [volt\.moth@], unsent: [volt\.moth@]}
