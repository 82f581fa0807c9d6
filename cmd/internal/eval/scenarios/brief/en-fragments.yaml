about: Fragments that are each confirmed keep the fields that nobody mentioned.
language: en
focus: Kettlebell
steps:
  - user: manager2
    say: they want IG too
    script: [{tool: save_current_requirements, args: {platforms: [tiktok, instagram]}}]
  - {user: manager2, click: approve}
  - user: manager2
    say: 2k a head max
    script: [{tool: save_current_requirements, args: {max_price: 2k}}]
  - {user: manager2, click: approve}
expect:
  state:
    - tool: get_current_requirements
      args: {project: Kettlebell}
      has:
        version: 3
        brief: {platforms: [tiktok, instagram], max_price: {number: 2000, currency: USD}, budget: {number: 25000}, countries: [US]}
