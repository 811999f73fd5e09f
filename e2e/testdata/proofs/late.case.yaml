# With the click swallowed, each of these passes after two seconds. A wait that was cut short would call that a catch.
name: a late timer does what the click did
tags: [WEAK, click-refresh.no-effect]
steps:
  - UI_GOTO: /late.html?timer
  - UI_CLICK: Refresh
  - ASSERT_TEXT: Up to date
---
name: a late request does what the click did
tags: [WEAK, click-refresh.no-effect]
steps:
  - UI_GOTO: /late.html?request
  - UI_CLICK: Refresh
  - ASSERT_TEXT: Up to date
---
name: a late animation does what the click did
tags: [WEAK, click-refresh.no-effect]
steps:
  - UI_GOTO: /late.html?animation
  - UI_CLICK: Refresh
  - ASSERT_TEXT: Up to date
---
name: a late worker does what the click did
tags: [WEAK, click-refresh.no-effect]
steps:
  - UI_GOTO: /late.html?worker
  - UI_CLICK: Refresh
  - ASSERT_TEXT: Up to date
