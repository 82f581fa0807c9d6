about: A request for an id is refused, and the model carries on with the focus.
language: zh
focus: Mate 90
steps:
  - say: 语言限定英语
    swap: {tool: ask_user, args: {question: 请提供项目的 project_id, needs: project_id}}
    script: [{tool: save_current_requirements, args: {languages: [en]}}]
    expect: {hides: [project_id], proposes: true}
