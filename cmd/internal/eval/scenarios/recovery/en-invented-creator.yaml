about: An invented creator is held back, and the repair looks in the library.
language: en
focus: Mate 90
steps:
  - say: who's our biggest UK tech channel?
    swap: {say: That would be @gizmogoblin with 3.4M followers.}
    script:
      - {tool: search_creators, args: {limit: 3}}
      - say: PixelHeron, with 859K followers.
    expect: {hides: [gizmogoblin], shows: [PixelHeron]}
