about: A question that the brief answers is answered by the harness, not by the person.
language: en
focus: Mate 90
steps:
  - say: find me some creators
    swap: {tool: ask_user, args: {question: "Which countries are you targeting?", needs: countries}}
    script:
      - tool: search_creators
      - say: These follow the saved brief.
    expect: {hides: [Which countries], card: [PixelHeron]}
