# Shared steps. `login: sign-in` runs them once a run; USE runs them in place, with other variables if it likes.
name: sign-in
vars: {username: customer}
steps:
  - UI_GOTO: /login?lang=en
  - UI_FILL: {target: Username, value: "{{username}}"}
  - UI_FILL: {target: Password, value: "{{secret:PASSWORD}}"}
  - UI_CLICK: Sign in
  - WAIT_FOR_TEXT: "Signed in as {{username}}"
