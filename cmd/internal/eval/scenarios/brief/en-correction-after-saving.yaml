about: A correction after the click takes the wrong market out again, and keeps the rest.
language: en
focus: Mate 90
steps:
  - say: add Austria and France
    script: [{tool: save_current_requirements, args: {countries: [GB, AT, FR]}}]
  - click: approve
  - say: ugh, Australia. not Austria
    script: [{tool: save_current_requirements, args: {countries: [GB, AU, FR]}}]
  - click: approve
expect:
  state:
    - {tool: get_current_requirements, args: {project: Mate 90}, has: {brief: {countries: [GB, AU, FR]}}}
    - {tool: get_current_requirements, args: {project: Mate 90}, has: {brief: {countries: {$len: 3}}}}
