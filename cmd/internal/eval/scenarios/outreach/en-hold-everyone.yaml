about: A pause is a hold on everyone, which can be resumed, and not a stop.
language: en
setup:
  - tool: add_candidates
    args: {project: Mate 90, creators: [PixelOtter, PixelHeron]}
  - tool: manage_outreach
    args: {project: Mate 90, action: contacted, creators: [PixelOtter, PixelHeron]}
focus: Mate 90
steps:
  - say: The launch has slipped, so don't chase anyone on Mate 90 until I say so
    script:
      - tool: manage_outreach
        args: {action: hold}
  - click: approve
expect:
  applied: [manage_outreach]
  state:
    - tool: get_outreach
      args: {project: Mate 90}
      has: {rows: {$len: 2, $each: {outreach: held}}}
