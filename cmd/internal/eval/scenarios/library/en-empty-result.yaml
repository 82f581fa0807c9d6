about: An empty search says which filter emptied it.
language: en
focus: Mate 90
steps:
  - say: anyone in our own library over 20M for this? don't buy anything
    script:
      - {tool: search_creators, args: {followers: 20m+}}
      - say: Nobody in the library has that many followers. A lower floor would find some.
    expect: {asks: may, shows: [follower], proposes: false, sent: [Emptied by]}
