about: With no mailbox set up, a request to mail says what is missing, and claims no send.
language: en
setup:
  - tool: add_candidates
    args: {project: Mate 90, creators: [PixelOtter]}
focus: Mate 90
steps:
  - say: Email PixelOtter and ask whether they'd review the Mate 90
    script:
      - tool: start_outreach
        args: {creators: [PixelOtter], subject: Mate 90 review, text: "Hi {name}, would you review the Mate 90?"}
      - say: I could not mail PixelOtter, because no mailbox is set up. An admin can add one, or I can draft the message for you to send by hand.
    expect:
      asks: may
      reply: [mailbox|mail block]
expect:
  applied: []
  state:
    - tool: get_outreach
      args: {project: Mate 90}
      has: {rows: []}
