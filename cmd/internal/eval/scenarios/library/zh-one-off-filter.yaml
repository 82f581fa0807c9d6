about: A filter for one search leaves the brief alone.
language: zh
focus: Mate 90
steps:
  - say: 顺便瞄一眼美区百万粉的，需求别动
    script:
      - {tool: search_creators, args: {countries: [US], followers: 100w+}}
      - say: 只是这一次这么筛，需求没动。
    expect: {card: [仅本次, 美国], proposes: false, never: [{tool: save_current_requirements}]}
