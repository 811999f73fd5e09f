name: flows
login: sing-in
steps:
  - USE: nowhere
  - USE: twin
  - USE: ping
  - USE: {flow: sign-in, with: {usr: ada}}
  - AS_USER: {name: ada, login: broken}
---
name: no data file
data: missing.csv
steps: [UI_BACK]
---
name: a title above the header
data: titled.csv
steps: [UI_BACK]
