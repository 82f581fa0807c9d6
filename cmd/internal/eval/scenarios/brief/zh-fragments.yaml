about: A brief that arrives in three fragments ends up as one card, and no fragment is lost.
language: zh
focus: Mate 90
steps:
  - say: 再加个德国
    script: [{tool: save_current_requirements, args: {countries: [GB, DE]}}]
  - say: 均播5w以上
    script: [{tool: save_current_requirements, args: {min_views: 5w}}]
  - say: 哦对 竞品是三星和小米
    script: [{tool: save_current_requirements, args: {competitors: [三星, 小米]}}]
    expect: {card: [德国, 5万, 三星]}
  - click: approve
expect:
  state:
    - tool: get_current_requirements
      args: {project: Mate 90}
      has: {version: 2, brief: {countries: [GB, DE], min_views: 50000, competitors: {$len: 2}}}
