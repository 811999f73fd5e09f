# yaml-language-server: $schema=../case.schema.json
name: the home page shows something
tags: [smoke]
steps:
  - Open /
  - ASSERT_TEXT: {not_empty: true}
  # Go on in your own words, for example:
  # - Type "tester" into "Username", type "{{secret:PASSWORD}}" into "Password"
  # - 点击“登录”，应看到“工作台”
---
name: the server answers
tags: [smoke]
steps:
  - API_REQUEST: /
  - ASSERT_STATUS: 2xx
