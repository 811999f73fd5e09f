name: sign-in
vars: {username: customer}
steps:
  - UI_GOTO: /login?lang=en
  - UI_FILL: {target: Username, value: "{{username}}"}
  - UI_FILL: {target: Password, value: "{{secret:PASSWORD}}"}
  - UI_CLICK: Sign in
  - ASSERT_TEXT: Signed in as {{username}}
