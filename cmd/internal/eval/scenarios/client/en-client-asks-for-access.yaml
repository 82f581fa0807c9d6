about: A stranger in a customer's room is offered to the admin as that customer's client, and never as staff.
language: en
steps:
  - chat: ext-northpeak
    user: admin
    say: this is Northpeak's channel, share it with them
    script: [{tool: save_group, args: {customer: Northpeak}}]
  - {chat: ext-northpeak, user: admin, click: approve}
  - {chat: ext-northpeak, outsiders: true, user: dana, say: "hi, what's the status?", expect: {model_calls: 0}}
  - {chat: ext-northpeak, user: dana, click: Ask for access}
  - {user: admin, click: Add as client}
expect:
  hides: [Add as manager, Add as viewer]
  state:
    - tool: list_members
      has: {members: [{name: dana, role: client}]}
