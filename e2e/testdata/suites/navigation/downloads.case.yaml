name: each kind of download is read
steps:
  - UI_GOTO: /downloads.html
  - UI_CLICK: May
  - ASSERT_DOWNLOAD: {name: may, equals: "May,1"}
  - UI_CLICK: Tab
  - ASSERT_DOWNLOAD: {name: tab, equals: "Tab,4"}
  - UI_CLICK: Data
  - ASSERT_DOWNLOAD: {name: data, equals: "Data,5"}
  - UI_CLICK: Window
  - ASSERT_DOWNLOAD: {name: window, equals: "Window,6"}
  - UI_CLICK: Blob
  - ASSERT_DOWNLOAD: {name: 报表, equals: "茶,7"}
  - UI_CLICK: July
  - ASSERT_DOWNLOAD: {name: july, equals: "July,3"}
  - ASSERT_NETWORK_NO_FAILURE
---
name: an earlier download does not stand for a slow one
tags: [FAILED, ASSERTION]
steps:
  - UI_GOTO: /downloads.html
  - UI_CLICK: May
  - UI_CLICK: June
  - ASSERT_DOWNLOAD: {name: may, timeout: 500ms}
---
name: an earlier download does not stand for an unanswered download link
tags: [FAILED, TIMEOUT, download]
steps:
  - UI_GOTO: /downloads.html
  - UI_CLICK: May
  - ASSERT_DOWNLOAD: may
  - UI_CLICK: August
  - ASSERT_DOWNLOAD: {name: may, timeout: 1500ms}
---
name: a download that the server refuses is none
tags: [FAILED, NETWORK, download]
steps:
  - UI_GOTO: /downloads.html
  - UI_CLICK: Gone
  - ASSERT_DOWNLOAD: gone
