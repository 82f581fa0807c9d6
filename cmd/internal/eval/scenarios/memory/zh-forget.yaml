about: One preference is removed by its gist, and the other stays.
language: zh
setup:
  - {tool: remember, args: {about: 青萝, text: 不接受男博主}}
  - {tool: remember, args: {about: 青萝, text: 报价一律看含税价}}
steps:
  - say: 青萝现在男博主也可以了，之前记的那条删掉
    script: [{tool: forget, args: {about: 青萝, text: 男博主}}]
  - click: approve
expect:
  state:
    - {tool: list_memories, args: {about: 青萝}, has: {memories: {$len: 1, $each: {text: /含税/}}}}
