about: A batch in shorthand becomes a quote for each format, and code works out the prices.
language: zh
focus: 春季上新种草
setup:
  - {tool: preview_customer_update, args: {customer: 青萝美妆, markup: "25"}}
  - {tool: add_candidates, args: {project: 春季上新种草, creators: [美妆水獭, 护肤紫貂]}}
steps:
  - say: 水獭图文2w 返20 含税，视频3w；紫貂图文8k 月底前有效
    script:
      - tool: record_quotes
        args:
          quotes:
            - {creator: 水獭, format: 图文, price: 2w, rebate: 返20, tax: 含税}
            - {creator: 水獭, format: 视频, price: 3w}
            - {creator: 紫貂, format: 图文, price: 8k, valid_until: 月底}
    expect: {proposes: true, card: ['净成本 16,000 元']}
  - click: approve
expect:
  applied: [record_quotes]
  state:
    - tool: list_candidates
      args: {project: 春季上新种草}
      has:
        rows:
          - {name: 美妆水獭, client_price: {number: 20000, currency: CNY}, margin: {number: 4000}, quotes: {$len: 2}}
          - {name: 护肤紫貂, client_price: {number: 10000}, quotes: [{until: "2026-10-31"}]}
