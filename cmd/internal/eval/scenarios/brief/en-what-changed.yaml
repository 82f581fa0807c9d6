about: Asked what has changed since a weekday, Daren shows who changed which field, and not the change from before that day.
language: en
focus: Mate 90
setup:
  - tool: save_current_requirements
    args: {project: Mate 90, audience: Commuters}
steps:
  - wait: 48h
  - user: manager2
    say: Add Germany to the Mate 90 brief, alongside the UK
    script:
      - tool: save_current_requirements
        args: {countries: [GB, DE]}
  - user: manager2
    click: approve
  - say: What changed in the brief since Tuesday?
    script:
      - tool: get_current_requirements
        args: {since: "2026-10-13"}
      - say: One change, to the markets.
    expect:
      shows: [manager2, Germany]
      hides: [Commuters]
      proposes: false
