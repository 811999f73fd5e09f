name: split at a colon
steps:
  - Expect to see "Total: 5"
  - Note: this one is manual
  - 应看到“合计: 5”
  - Expect to see Total:
---
name: cut at a hash
steps:
  - Expect to see order #12
  - Expect to see "ticket # open"
  - ASSERT_TEXT: Room # 12
  - ASSERT_TEXT: #12 created
  - UI_FILL:
      target: Colour
      value: #ff0000
  - API_REQUEST:
      url: POST /orders
      json:
        note: see #4
        colour: #fff
  - Open /orders, click "Save",
    expect to see order #13
---
name: real comments
steps:
  - UI_CHECK: Newsletter # already ticked
  - ASSERT_STATUS: 302 # 302 leads to the sign-in page
  - UI_BACK #to the list
  - ASSERT_TEXT: "Room" # 12
  - UI_CLICK: The user's orders # an apostrophe opens no quotation
  # - UI_RELOAD
  - ASSERT_TEXT: Done
#2 is a comment of its own
---
name: comma in a flow map
steps:
  - ASSERT_TEXT: {contains: Hello, world}
  - UI_FILL: {target: Amount, value: 1,000}
  - API_REQUEST: {url: POST /notes, json: {text: red, green}}
  - API_REQUEST: {url: /notes, query: {q: red, green}}
  - ASSERT_TEXT: {contains: Total, length}
---
name: unquoted template
steps:
  - UI_FILL: {target: Password, value: {{secret:PASSWORD}}}
  - ASSERT_URL: {{home}}
  - ASSERT_TEXT: [ok]
  - [P0]
  - ASSERT_TEXT: !important
---
name: template at the start
steps:
  - UI_GOTO: {{base}}/orders
---
name: template inside a flow map
steps:
  - API_REQUEST: {url: /orders/{{id}}}
---
name: leading bracket
steps:
  - [P0] Open /orders
---
name: leading quotation mark
steps:
  - "Save" is disabled
---
name: two colons
steps:
  - ASSERT_TEXT: Carrier: Van
---
name: index inside a flow map
steps:
  - ASSERT_JSON_PATH: {path: $.items[0].id, equals: 1}
---
name: hash inside a flow map
steps:
  - UI_CLICK: {target: {css: #save}}
  - ASSERT_TEXT: Saved
---
name: backslash
steps:
  - ASSERT_TEXT: {matches: "\d+ orders"}
---
name: tab
steps:
	- UI_BACK
---
name：全角冒号
steps:
  - UI_BACK
---
name: open quotes
steps:
  - ASSERT_TEXT: "Saved
---
name: leading star
steps:
  - UI_CLICK: * Name
---
name: indentation
steps:
  - UI_BACK: {}
 - UI_RELOAD: {}
