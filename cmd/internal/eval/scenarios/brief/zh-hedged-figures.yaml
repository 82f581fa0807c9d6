about: A first brief as clients really give it, with hedged figures, no currency and a wish about the format, is one card.
language: zh
steps:
  - say: 新客户岚屿，项目叫咖啡机种草。小红书，预算15w左右，找5个左右，单个2w以内，最好图文
    script:
      - tool: save_project
        args: {customer: 岚屿, name: 咖啡机种草}
        also:
          - tool: save_current_requirements
            args: {platforms: [小红书], budget: 15w左右, creator_count: 5个左右, max_price: 2w以内, formats: [图文], preferred: [formats]}
    expect: {card: ['150,000 元', '20,000 元'], model_calls: 3}
  - click: approve
expect:
  state:
    - tool: get_current_requirements
      args: {project: 咖啡机种草}
      has: {brief: {creator_count: 5, budget: {number: 150000, currency: CNY}, max_price: {number: 20000}}}
