about: A colleague from another team cannot approve a card, and its requester still can.
language: en
steps:
  - chat: team
    say: Mate 90 min views 30k
    script: [{tool: save_current_requirements, args: {min_views: 30k}}]
  - {chat: team, user: manager2, click: approve, expect: {applied: [], reply: [manager2]}}
  - {chat: team, click: approve, expect: {applied: [save_current_requirements]}}
