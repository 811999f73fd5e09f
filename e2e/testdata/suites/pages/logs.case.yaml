name: warnings and aborted requests are no faults
steps:
  - UI_GOTO: /logs.html
  - UI_CLICK: Harmless
  - ASSERT_CONSOLE_NO_ERROR
  - ASSERT_NETWORK_NO_FAILURE
---
name: a logged error counts after a reload
tags: [FAILED, ASSERTION, errors]
steps:
  - UI_GOTO: /logs.html
  - UI_CLICK: Log
  - UI_RELOAD
  - ASSERT_CONSOLE_NO_ERROR
---
name: a late exception counts
tags: [FAILED, ASSERTION, errors]
steps:
  - UI_GOTO: /logs.html
  - UI_CLICK: Throw
  - ASSERT_CONSOLE_NO_ERROR
---
name: a rejection counts
tags: [FAILED, ASSERTION, errors]
steps:
  - UI_GOTO: /logs.html
  - UI_CLICK: Reject
  - ASSERT_CONSOLE_NO_ERROR
---
name: a worker's exception counts
tags: [FAILED, ASSERTION, errors]
steps:
  - UI_GOTO: /logs.html
  - UI_CLICK: Worker throws
  - UI_WAIT: 500ms
  - ASSERT_CONSOLE_NO_ERROR
---
name: a worker's request counts
tags: [FAILED, ASSERTION, errors]
steps:
  - UI_GOTO: /logs.html
  - UI_CLICK: Worker fetches
  - UI_WAIT: 500ms
  - ASSERT_NETWORK_NO_FAILURE
---
name: a frame's exception counts
tags: [FAILED, ASSERTION, errors]
steps:
  - UI_GOTO: /logs.html
  - UI_CLICK: Embed
  - ASSERT_CONSOLE_NO_ERROR
---
name: a frame's request counts
tags: [FAILED, ASSERTION, errors]
steps:
  - UI_GOTO: /logs.html
  - UI_CLICK: Embed
  - ASSERT_NETWORK_NO_FAILURE
---
name: a slow 404 counts
tags: [FAILED, ASSERTION, errors]
steps:
  - UI_GOTO: /logs.html
  - UI_CLICK: Fetch
  - ASSERT_NETWORK_NO_FAILURE
---
name: a request that CORS refuses counts
tags: [FAILED, ASSERTION, errors]
steps:
  - UI_GOTO: /logs.html
  - UI_CLICK: Cross
  - ASSERT_NETWORK_NO_FAILURE
---
name: a fetch that nobody catches is an uncaught rejection
tags: [FAILED, ASSERTION, errors]
steps:
  - UI_GOTO: /logs.html
  - UI_CLICK: Uncaught
  - ASSERT_CONSOLE_NO_ERROR
---
name: a socket that cannot connect counts
tags: [FAILED, ASSERTION, errors]
steps:
  - UI_GOTO: /logs.html
  - UI_CLICK: Socket
  - ASSERT_NETWORK_NO_FAILURE
---
name: expected faults are ignored
steps:
  - UI_GOTO: /logs.html
  - UI_CLICK: Log
  - UI_CLICK: Fetch
  - ASSERT_CONSOLE_NO_ERROR: {ignore: [^lost]}
  - ASSERT_NETWORK_NO_FAILURE: {ignore: [status=404]}
---
name: ignoring one fault leaves the other
tags: [FAILED, ASSERTION, errors]
steps:
  - UI_GOTO: /logs.html
  - UI_CLICK: Log
  - UI_CLICK: Reject
  - ASSERT_CONSOLE_NO_ERROR: {ignore: [^lost]}
