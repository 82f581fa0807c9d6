about: Whoever Daren has just asked can answer without a mention, and nobody else can.
language: en
steps:
  - chat: team
    say: need to change the headcount on Mate 90
    swap: {tool: ask_user, args: {question: "How many creators should it be?", needs: other}}
    expect: {asks: must}
  - {chat: team, user: manager2, aside: true, say: "30 lol", expect: {silent: true}}
  - chat: team
    aside: true
    say: "14"
    script: [{tool: save_current_requirements, args: {creator_count: "14"}}]
  - {chat: team, click: approve}
expect:
  state:
    - {tool: get_current_requirements, args: {project: Mate 90}, has: {brief: {creator_count: 14}}}
