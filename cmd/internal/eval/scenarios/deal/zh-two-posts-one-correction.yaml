about: Of a deal's two posts, the figures of one and the link of the other stay apart, and a corrected link mends only its own.
language: zh
focus: Mate 90
setup:
  - {tool: add_candidates, args: {project: Mate 90, creators: [PixelHeron]}}
  - {tool: record_deal, args: {project: Mate 90, creators: [PixelHeron], deliverables: [长视频, 短视频], post: 长视频, link: youtu.be/sample-long}}
steps:
  - say: heron 那条播放9w了
    script: [{tool: record_deal, args: {creators: [heron], figures: 播放9w}}]
  - say: 第二条也发了 youtu.be/sample-one
    script: [{tool: record_deal, args: {creators: [heron], link: youtu.be/sample-one}}]
  - say: 贴错了，是 youtu.be/sample-two
    script: [{tool: record_deal, args: {creators: [heron], link: youtu.be/sample-two}}]
    expect: {card: [sample-two], hides: [sample-one]}
  - {click: approve, every: true}
expect:
  state:
    - tool: list_deals
      args: {project: Mate 90}
      has: {deals: [{posts: [{format: 长视频, link: /sample-long/, figures: {views: {value: 90000}}}, {format: 短视频, link: /sample-two/, figures: null}]}]}
