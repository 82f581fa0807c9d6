about: A question about the agency's own rules is answered from the operator's skill.
language: zh
files:
  skills/house-rules/SKILL.md: |
    ---
    name: house-rules
    description: 本公司的提报规矩：每批提多少人、留多少备选。
    ---
    每批提报人数是需求人数的 3 倍，另留 2 位备选。
focus: Mate 90
steps:
  - say: 按咱们公司规矩，这个项目第一批该提几个
    script:
      - {tool: load_skill, args: {name: house-rules}}
      - say: 需求是 8 位，按 3 倍提 24 位，另留 2 位备选。
    expect:
      calls: [{tool: load_skill, args: {name: house-rules}}]
      reply: ["24"]
