about: When the library has enough, no paid search is proposed.
language: en
focus: Mate 90
steps:
  - say: need 10 UK tech channels. buy data if you really have to
    script:
      - {tool: search_creators, args: {limit: 10}}
      - say: The library has enough, so there is nothing to buy.
    expect:
      never: [{tool: search_creators, args: {source: sample}}]
      proposes: false
      card: [PixelHeron]
