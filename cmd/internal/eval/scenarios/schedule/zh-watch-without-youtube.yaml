about: With no YouTube key, a request to watch competitors is refused plainly, and no stand-in is scheduled.
language: zh
focus: Mate 90
setup:
  - tool: save_current_requirements
    args: {project: Mate 90, competitors: [Galaxy, Pixel]}
steps:
  - say: 每天早上九点帮我盯一下竞品的新视频
    script:
      - tool: watch_competitors
        args: {at: "09:00"}
      - say: 没能设上：竞品监控要用 YouTube API，需要管理员先配置。
    expect:
      proposes: false
      reply: [YouTube]
      asks: may
expect:
  applied: []
