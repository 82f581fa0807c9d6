about: An admin adds a colleague with the role that was meant.
language: zh
steps:
  - user: admin
    say: 新来的实习生叫 intern，给她开个只能看的权限
    script: [{tool: save_member, args: {member: intern, new: true, role: viewer}}]
  - {user: admin, click: approve}
expect:
  state:
    - {tool: list_members, has: {members: [{name: intern, role: viewer}]}}
