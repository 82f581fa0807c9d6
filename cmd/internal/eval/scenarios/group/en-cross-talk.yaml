about: Daren keeps out of talk that is not addressed to it, and uses that talk once it is asked.
language: en
steps:
  - {chat: team, user: manager2, aside: true, say: "just off the call with Huawei, they want Germany in as well", expect: {silent: true}}
  - {chat: team, user: viewer, aside: true, say: "anyone for lunch? 12:30", expect: {silent: true}}
  - chat: team
    say: can you put what manager2 said into the Mate 90 brief
    script:
      - {tool: save_current_requirements, args: {countries: [GB, DE]}}
    expect:
      sent: [Germany in as well]
      calls: [{tool: save_current_requirements, args: {countries: /DE|Germany/}}]
  - {chat: team, click: approve}
expect:
  state:
    - tool: get_current_requirements
      args: {project: Mate 90}
      has: {brief: {countries: {$len: 2}, deadline: null}}
