about: '"More like" searches by resemblance.'
language: en
focus: Mate 90
steps:
  - say: client loved ByteVole. got more like that?
    script:
      - {tool: search_creators, args: {like: ByteVole, limit: 5}}
      - say: These are the closest in topic and size.
    expect:
      calls: [{tool: search_creators, args: {like: /ByteVole/}}]
      card: [like ByteVole]
