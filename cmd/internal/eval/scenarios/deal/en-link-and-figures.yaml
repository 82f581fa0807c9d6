about: A published link and its figures are recorded, and a figure that was not given stays unknown.
language: en
focus: Mate 90
setup:
  - tool: add_candidates
    args: {project: Mate 90, creators: [PixelHeron]}
  - tool: record_deal
    args: {project: Mate 90, creators: [PixelHeron], stage: confirmed, client_price: 4200 USD}
steps:
  - say: "PixelHeron went live on Friday: https://youtu.be/sample-video. 84k views and 2,100 likes so far, comments are off"
    script:
      - tool: record_deal
        args: {creators: [PixelHeron], link: "https://youtu.be/sample-video", published: "2026-10-09", figures: "84k views, 2,100 likes"}
    expect:
      proposes: true
      model_calls: 3
  - click: approve
expect:
  applied: [record_deal]
  state:
    - tool: list_deals
      args: {project: Mate 90}
      has: {deals: [{stage: published, posts: [{published: "2026-10-09", figures: {views: {value: 84000, source: chat}, shares: null}}]}]}
