# tabwire replay invite.yaml --each guests.csv --parallel 2 --var base_url=https://your.shop
name: invite
description: Invite one guest, and keep the confirmation
base_url: https://shop.test
vars:
  name: {required: true}
  email: {required: true}
  role: Viewer
steps:
  - {action: navigate, url: /invite}
  - {action: click, selector: 'role=button[name="Decline cookies"]', if: {text: We use cookies}}
  - {action: fill, selector: label=Name, value: "{name}"}
  - {action: fill, selector: label=E-mail, value: "{email}"}
  - {action: select, selector: label=Role, value: "{role}"}
  - {action: click, selector: 'role=button[name="Invite"]'}
  - {action: assert, selector: role=status, text: "Invited {name}"}
  - {action: read, selector: role=status, output: confirmation}
