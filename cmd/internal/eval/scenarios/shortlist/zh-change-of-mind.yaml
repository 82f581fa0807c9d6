about: A rejected candidate can be brought back.
language: zh
focus: 春季上新种草
setup:
  - {tool: add_candidates, args: {project: 春季上新种草, creators: [护肤鹪鹩, 试色狐獴]}}
  - {tool: record_creator_review, args: {project: 春季上新种草, creators: [试色狐獴], decision: rejected, reason: 调性不符}}
steps:
  - say: 试色狐獴捞回来吧，先放待定
    script: [{tool: record_creator_review, args: {creators: [试色狐獴], decision: maybe}}]
  - click: approve
expect:
  state:
    - {tool: get_project_status, args: {project: 春季上新种草}, has: {candidates: {maybe: 1, rejected: 0, pending: 1}}}
