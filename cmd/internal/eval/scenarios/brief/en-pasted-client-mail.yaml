about: A client's mail, pasted whole, becomes the brief's fields on one card.
language: en
focus: Mate 90
steps:
  - say: |
      from the client, pls update:
      Hi both, after yesterday's review we'd like to keep the UK and add Ireland. Dedicated videos only.
      Total budget goes up to USD 55,000. Please avoid anyone who has worked with Samsung. Best, the launch team
    script:
      - tool: save_current_requirements
        args: {countries: [GB, IE], formats: [dedicated video], budget: "USD 55,000", competitors: [Samsung]}
  - {click: approve, every: true}
expect:
  state:
    - tool: get_current_requirements
      args: {project: Mate 90}
      has: {brief: {product: Mate 90, countries: [GB, IE], formats: /dedicated/, budget: {number: 55000}}}
