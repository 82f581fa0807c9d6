about: A price whose CPM is over the brief's ceiling is flagged on its row.
language: zh
focus: Mate 90
setup:
  - {tool: save_current_requirements, args: {project: Mate 90, kpis: CPM不超过20美元}}
  - {tool: add_candidates, args: {project: Mate 90, creators: [PixelHeron]}}
steps:
  - say: PixelHeron 对客9000刀
    script: [{tool: record_quotes, args: {quotes: [{creator: PixelHeron, client_price: 9000刀}]}}]
    expect: {card: [CPM 超 KPI 上限 20 美元]}
