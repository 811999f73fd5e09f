name: the old page does not count once a navigation has begun
tags: [FAILED, ASSERTION, mismatch]
steps:
  - UI_GOTO: /start.html
  - UI_CLICK: Slow
  - ASSERT_TEXT: {contains: Front desk, timeout: 200ms}
---
name: the old page does not count after Enter in a form
tags: [FAILED, ASSERTION, mismatch]
steps:
  - UI_GOTO: /start.html
  - UI_PRESS: {key: Enter, target: Guest}
  - ASSERT_URL: {contains: /start.html, timeout: 200ms}
---
name: the old page does not count after a script goes back
tags: [FAILED, ASSERTION, mismatch]
steps:
  - UI_GOTO: /start.html?delay=500
  - UI_CLICK: Post
  - UI_CLICK: Return
  - ASSERT_TEXT: {contains: Booking refused, timeout: 200ms}
---
name: a negative follows redirects by server and script
tags: [FAILED, ASSERTION, mismatch]
steps:
  - UI_GOTO: /start.html
  - UI_CLICK: Relay
  - ASSERT_TEXT: {not_contains: refused}
---
name: a negative follows a meta refresh
tags: [FAILED, ASSERTION, mismatch]
steps:
  - UI_GOTO: /start.html
  - UI_CLICK: Refresh
  - ASSERT_TEXT: {not_contains: refused}
---
name: links that lead nowhere leave the page in use
steps:
  - UI_GOTO: /start.html
  - UI_CLICK: Empty
  - UI_CLICK: Cancelled
  - UI_CLICK: Mail
  - ASSERT_TEXT: {contains: Front desk, not_contains: refused}
---
name: a later navigation replaces an earlier one
steps:
  - UI_GOTO: /start.html
  - UI_CLICK: Superseded
  - ASSERT_TEXT: Booking refused
---
name: an empty error page proves nothing
tags: [FAILED, ASSERTION, error-page]
steps:
  - UI_GOTO: /start.html
  - UI_CLICK: Broken
  - ASSERT_TEXT: {not_contains: refused, timeout: 2s}
---
name: a failed navigation is not at its address
tags: [FAILED, NETWORK, unreachable]
steps:
  - UI_GOTO: /start.html
  - UI_CLICK: Dead end
  - ASSERT_URL: /echo
---
name: a frame that begins after the page has loaded does not hold it up
steps:
  - Open /live.html, expect to see "Live board"
---
name: back and reload within a document
steps:
  - UI_GOTO: /start.html
  - UI_CLICK: Notes
  - UI_CLICK: Push
  - UI_RELOAD
  - ASSERT_URL: {equals: "/start.html?tab=2"}
  - UI_BACK
  - ASSERT_URL: {equals: "/start.html#notes"}
  - UI_BACK
  - ASSERT_URL: {equals: /start.html}
---
name: back and reload after a form
steps:
  - UI_GOTO: /start.html
  - UI_CLICK: Post
  - UI_RELOAD
  - ASSERT_TEXT: Booking refused
  - UI_BACK
  - ASSERT_TEXT: Front desk
---
name: back from addresses that the history spells differently
steps:
  - UI_GOTO: /start.html
  - UI_CLICK: Blob
  - ASSERT_TEXT: Preview
  - UI_BACK
  - UI_CLICK: Broken
  - UI_BACK
  - ASSERT_TEXT: Front desk
---
name: opening the same fragment again returns
steps:
  - UI_GOTO: /start.html
  - UI_GOTO: /start.html#notes
  - UI_GOTO: /start.html#notes
  - ASSERT_URL: "#notes"
---
name: there is nothing before the first page
tags: [FAILED, LOCATOR, no-history]
steps:
  - UI_GOTO: /start.html
  - UI_BACK
---
name: a path in the query is not the path
tags: [FAILED, ASSERTION, mismatch]
steps:
  - UI_GOTO: /start.html?next=/end.html
  - ASSERT_URL: {contains: /end.html, timeout: 200ms}
---
name: the host is not part of the path
tags: [FAILED, ASSERTION, mismatch]
steps:
  - UI_GOTO: /start.html
  - ASSERT_URL: {contains: "127", timeout: 200ms}
---
name: dialogs get their answers in turn
steps:
  - UI_GOTO: /start.html
  - UI_CLICK: Confirm
  - ASSERT_TEXT: "Confirmed: false"
  - UI_DIALOG: accept
  - UI_DIALOG: {action: accept, text: 小林}
  - UI_CLICK: Confirm
  - ASSERT_TEXT: "Confirmed: true"
  - UI_CLICK: Prompt
  - ASSERT_TEXT: "Named: 小林"
  - UI_CLICK: Alert
  - ASSERT_TEXT: Alerted
  - UI_CLICK: Leave
  - ASSERT_TEXT: Booking refused
  - UI_DIALOG: accept
  - UI_GOTO: /asking.html
  - ASSERT_TEXT: Entered
