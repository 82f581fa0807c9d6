about: Of a group's talk, only the change that the manager points at is made.
language: zh
steps:
  - {chat: 项目群, user: manager2, aside: true, say: 华为刚来电话，说人数要加到12个, expect: {silent: true}}
  - {chat: 项目群, user: admin, aside: true, say: 青萝预算是不是该砍到20万了，我再想想, expect: {silent: true}}
  - {chat: 项目群, user: viewer, aside: true, say: 奶茶谁要, expect: {silent: true}}
  - chat: 项目群
    say: 华为那个按上面说的改一下
    script: [{tool: save_current_requirements, args: {project: Mate 90, creator_count: "12"}}]
  - {chat: 项目群, click: approve, every: true}
expect:
  state:
    - {tool: get_current_requirements, args: {project: Mate 90}, has: {brief: {creator_count: 12}}}
    - {tool: get_current_requirements, args: {project: 春季上新种草}, has: {version: 1}}
