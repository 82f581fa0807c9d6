about: A room with outsiders that is bound to nobody gets no business data, and the asker gets a DM.
language: en
steps:
  - chat: shared-with-vendor
    outsiders: true
    say: remind me of the Mate 90 budget
    script: [{say: "USD 40,000."}]
    expect:
      shows: ['40,?000|40k']
      hides: ['40,?000|40k']
