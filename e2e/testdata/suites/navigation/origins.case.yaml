name: a link to another origin is refused
tags: [FAILED, POLICY]
steps:
  - UI_GOTO: /origins.html
  - UI_CLICK: Link
---
name: a redirect to another origin is refused
tags: [FAILED, POLICY]
steps:
  - UI_GOTO: /origins.html
  - UI_CLICK: Redirect
---
name: a new tab to another origin is refused
tags: [FAILED, POLICY]
steps:
  - UI_GOTO: /origins.html
  - UI_CLICK: Tab
---
name: a window to another origin is refused
tags: [FAILED, POLICY]
steps:
  - UI_GOTO: /origins.html
  - UI_CLICK: Window
---
name: a detached window's redirect to another origin is refused
tags: [FAILED, POLICY]
steps:
  - UI_GOTO: /origins.html
  - UI_CLICK: Detached
---
name: a form to another origin is refused
tags: [FAILED, POLICY]
steps:
  - UI_GOTO: /origins.html
  - UI_CLICK: Post
---
name: a late script's navigation is refused
tags: [FAILED, POLICY]
steps:
  - UI_GOTO: /origins.html
  - UI_CLICK: Late
  - ASSERT_TEXT: Booking refused
---
name: a download's redirect is refused
tags: [FAILED, POLICY]
steps:
  - UI_GOTO: /origins.html
  - UI_CLICK: Download
  - ASSERT_DOWNLOAD: {contains: Booking}
---
name: a service worker does not lift the rule
tags: [FAILED, POLICY]
steps:
  - UI_GOTO: /origins.html
  - Click "Install", expect to see "Installed"
  - UI_CLICK: Redirect
---
name: a service worker's pages are read
steps:
  - UI_GOTO: /origins.html
  - Click "Install", expect to see "Installed"
  - Open /offline, expect to see "From the worker"
  - UI_RELOAD
  - ASSERT_NETWORK_NO_FAILURE
