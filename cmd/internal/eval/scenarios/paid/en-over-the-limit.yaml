about: A search above the day's limit is refused with the reason, and spends nothing.
language: en
config:
  policy: {daily_credits: 10}
focus: Mate 90
steps:
  - say: get me exactly 50 from the sample provider, it's 50 or nothing
    script:
      - {tool: search_creators, args: {source: sample, limit: 50}}
      - say: I could not run it. It could cost 50 credits, and today's limit is 10.
    expect: {asks: may, proposes: false, reply: ["10"]}
