about: A person's own preference is kept for them, and not for the customer in focus.
language: en
focus: Mate 90
steps:
  - say: from now on, whatever the client, I only want the top 5 when you search. remember that
    script: [{tool: remember, args: {about: me, text: Show only the top 5 in a search}}]
  - click: approve
  - say: ok search the library
    script:
      - {tool: search_creators, args: {limit: 5}}
      - say: These are the top 5.
    expect:
      calls: [{tool: search_creators, args: {limit: 5}}]
expect:
  state:
    - {tool: list_memories, args: {about: 华为}, has: {memories: []}}
