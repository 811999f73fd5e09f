name: sign-in
vars: {user: tester}
steps:
  - UI_FILL: {target: User, value: "{{user}}"}
---
name: twin
steps: [UI_BACK]
---
name: ping
steps: [{USE: pong}]
---
name: pong
steps: [{USE: ping}]
