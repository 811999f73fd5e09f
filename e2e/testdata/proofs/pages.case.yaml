# A case's tags are its verdict, and then every fault that it does not catch.
name: a page's data is checked
tags: [PROVEN]
steps:
  - UI_GOTO: /notes.html
  - ASSERT_TEXT: Welcome
---
name: only a page's heading is checked, which lesser faults get past
tags: [PROVEN, goto-notes-html.data-500, goto-notes-html.altered, goto-notes-html.emptied]
steps:
  - UI_GOTO: /notes.html
  - ASSERT_TEXT: Notes
---
name: only the address is checked
tags: [WEAK, goto-second-html.no-effect, goto-second-html.error-500]
steps:
  - UI_GOTO: /second.html
  - ASSERT_URL: /second.html
---
name: a flow saves, after a login, and the result is checked
tags: [PROVEN]
login: visit
steps:
  - UI_GOTO: /notes.html
  - USE: {flow: save, with: {title: Milk}}
  - ASSERT_TEXT: Saved Milk
---
name: after saving, text that was always there is checked
tags: [WEAK, press-enter.no-effect, press-enter.error-500, press-enter.altered]
steps:
  - UI_GOTO: /notes.html
  - UI_FILL: {target: Title, value: Milk}
  - UI_PRESS: Enter
  - ASSERT_TEXT: Notes
---
name: a message that does not wait for the server is checked
tags: [WEAK, click-send.error-500, click-send.altered]
steps:
  - UI_GOTO: /notes.html
  - UI_FILL: {target: Title, value: Milk}
  - UI_CLICK: Send
  - ASSERT_TEXT: Sent
---
name: a silent write is checked over the API
tags: [PROVEN]
steps:
  - UI_GOTO: /notes.html
  - UI_FILL: {target: Title, value: Milk}
  - UI_CLICK: Keep quietly
  - API_REQUEST: /api/notes
  - ASSERT_JSON_PATH: {path: '$.items[1].title', equals: Milk}
---
name: what goes away is not checked
tags: [WEAK, click-clear.no-effect]
setup:
  - UI_GOTO: /notes.html
  - ASSERT_TEXT: Welcome
steps:
  - UI_CLICK: Clear
  - ASSERT_CONSOLE_NO_ERROR
---
name: each of two users checks a page of their own
tags: [PROVEN]
steps:
  - UI_GOTO: /second.html
  - AS_USER: other
  - UI_GOTO: /late.html
  - ASSERT_TEXT: News
  - UI_RELOAD
  - ASSERT_TEXT: News
---
name: a choice, a search and a tick are checked
tags: [PROVEN]
steps:
  - UI_GOTO: /controls.html
  - UI_SELECT: {target: Size, value: Large}
  - ASSERT_TEXT: Found Large
  - UI_FILL: {target: Search, value: tea}
  - ASSERT_TEXT: Found tea
  - UI_CHECK: Gift
  - ASSERT_TEXT: Gift wrapped
---
name: a hover, a drag and an upload are checked
tags: [PROVEN]
steps:
  - UI_GOTO: /controls.html
  - UI_HOVER: Help
  - ASSERT_TEXT: A helpful tip
  - UI_DRAG: {target: Card, to: Done pile}
  - ASSERT_TEXT: Card moved
  - UI_UPLOAD: {target: {css: '#file'}, files: rows.csv}
  - ASSERT_TEXT: Got rows.csv
---
name: what was typed is not checked
tags: [WEAK, fill-nickname.no-effect]
steps:
  - UI_GOTO: /controls.html
  - UI_FILL: {target: Nickname, value: Kit}
  - ASSERT_ENABLED: Submit
---
name: a scroll and a tick that change nothing are passed over
tags: [PROVEN]
steps:
  - UI_GOTO: /controls.html
  - UI_CHECK: Terms
  - UI_SCROLL: The end
  - ASSERT_TEXT: The end
---
name: a download is checked
tags: [PROVEN]
steps:
  - UI_GOTO: /controls.html
  - UI_CLICK: Export
  - ASSERT_DOWNLOAD: {name: report.csv, contains: 'a,b'}
---
name: a new tab that comes by a redirect is checked
tags: [PROVEN]
steps:
  - UI_GOTO: /controls.html
  - UI_CLICK: Details
  - ASSERT_TEXT: {contains: Second page, timeout: 2s}
---
name: a form is sent, and only the way back is checked
tags: [WEAK, click-submit.error-500]
steps:
  - UI_GOTO: /controls.html
  - UI_CLICK: Submit
  - UI_BACK
  - ASSERT_TEXT: Controls
