name: replaced built-ins and clobbered names change nothing
steps:
  - UI_GOTO: /overwritten.html
  - UI_CLICK: Go
  - UI_FILL: {target: Parent, value: root}
  - UI_CLICK: Send
  - ASSERT_TEXT: {target: {css: "#out"}, equals: PressedSent}
---
name: a strict content policy is not offended
steps:
  - Open /strict.html, type "Ada" into "Name", click "Greet", expect to see "Hello Ada"
  - ASSERT_CONSOLE_NO_ERROR
---
name: a large page is searched
steps:
  - UI_GOTO: /large.html
  - UI_CLICK: {target: {name: Open, within: {role: row, has_text: Lot 2400}}, timeout: 30s}
  - ASSERT_TEXT: {contains: Opened Lot 2400, timeout: 30s}
