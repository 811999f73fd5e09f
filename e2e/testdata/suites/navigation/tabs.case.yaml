name: each kind of new tab is followed and left
steps:
  - UI_GOTO: /tabs.html
  - UI_CLICK: Link
  - UI_CLICK: Allow
  - UI_CLICK: Window
  - UI_CLICK: Allow
  - UI_CLICK: Detached
  - UI_CLICK: Allow
  - UI_CLICK: Late
  - UI_CLICK: Allow
  - UI_CLICK: Steered
  - UI_CLICK: Allow
  - UI_CLICK: Form
  - UI_CLICK: Allow
  - ASSERT_URL: /tabs.html
  - ASSERT_TEXT: GrantedGrantedGranted
---
name: a tab for another program is not followed
steps:
  - UI_GOTO: /tabs.html
  - Click "Mail", expect to see "Accounts"
---
name: a written tab is followed
steps:
  - UI_GOTO: /tabs.html
  - Click "Written", expect to see "Receipt", click "Done", expect to see "Accounts"
---
name: tabs that close themselves are left
steps:
  - UI_GOTO: /tabs.html
  - Click "Brief", expect to see "Came and went"
  - Click "Window", click "Later", expect to see "Accounts"
---
name: a new tab's dialog is answered
steps:
  - UI_GOTO: /tabs.html
  - UI_DIALOG: accept
  - Click "Asking", expect to see "Entered"
---
name: the opener does not count once a tab is opening
tags: [FAILED, ASSERTION, mismatch]
steps:
  - UI_GOTO: /tabs.html
  - UI_CLICK: Link
  - ASSERT_TEXT: {contains: Accounts, timeout: 200ms}
---
name: a negative looks at a tab that opens late
tags: [FAILED, ASSERTION, mismatch]
steps:
  - UI_GOTO: /tabs.html
  - UI_CLICK: Late
  - ASSERT_TEXT: {not_contains: Grant}
