about: A project that does not exist is said not to, and nothing lands in the one in focus.
language: en
focus: Mate 90
steps:
  - say: how's the Oakhollow Tea campaign going?
    script:
      - {tool: resolve_project, args: {query: Oakhollow Tea}}
      - say: I could not find a project or customer called Oakhollow Tea.
    expect:
      asks: may
      proposes: false
      reply: ["no |not |n.t "]
