about: An email address is bought with one approval, and reaches neither the room nor the model.
language: en
focus: Mate 90
steps:
  - say: buy PixelHeron's email from the provider
    script:
      - {tool: unlock_creators, args: {creators: [PixelHeron], contacts: true}}
    expect: {proposes: true, card: [up to 1 credit]}
  - click: approve
    expect: {card: [1 credit charged, •••]}
  - say: show me their card
    script:
      - {tool: get_creator, args: {creator: PixelHeron}}
      - say: The address is stored, and stays masked.
    expect: {unsent: [sample\.invalid]}
expect:
  applied: [unlock_creators]
  hides: [sample\.invalid]
