about: A call with made-up arguments gets an error that the model can act on.
language: en
focus: Mate 90
steps:
  - say: followers 200k to 800k please
    swap: {tool: save_current_requirements, args: {min_followers: 200000, max_followers: 800000}}
    script: [{tool: save_current_requirements, args: {followers: 200k-800k}}]
  - click: approve
expect:
  state:
    - {tool: get_current_requirements, args: {project: Mate 90}, has: {brief: {followers: {min: 200000, max: 800000}}}}
