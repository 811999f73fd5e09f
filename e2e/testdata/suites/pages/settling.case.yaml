name: a debounced request is waited for
tags: [FAILED, ASSERTION, mismatch]
steps:
  - UI_GOTO: /requests.html
  - UI_FILL: {target: Payee, value: Ada}
  - ASSERT_TEXT: {not_contains: Refused}
---
name: a slow request is waited for
tags: [FAILED, ASSERTION, mismatch]
steps:
  - UI_GOTO: /requests.html
  - UI_CLICK: Slow
  - ASSERT_TEXT: {not_contains: Refused}
---
name: a request that follows another after a pause is waited for
tags: [FAILED, ASSERTION, mismatch]
steps:
  - UI_GOTO: /requests.html
  - UI_CLICK: Chained
  - ASSERT_TEXT: {not_contains: Refused}
---
name: a short timer is waited for
tags: [FAILED, ASSERTION, mismatch]
steps:
  - UI_GOTO: /requests.html
  - UI_CLICK: Timer
  - ASSERT_TEXT: {not_contains: Refused}
---
name: a count of none waits too
tags: [FAILED, ASSERTION, mismatch]
steps:
  - UI_GOTO: /requests.html
  - UI_CLICK: Slow
  - ASSERT_COUNT: {target: {text: Refused}, equals: 0}
---
name: an answer whose body is never read has ended
steps:
  - UI_GOTO: /requests.html
  - UI_CLICK: Unread
  - ASSERT_TEXT: {not_contains: Refused}
  - UI_CLICK: Opaque
  - ASSERT_TEXT: {not_contains: Refused}
---
name: an unread answer that the page keeps has ended
steps:
  - UI_GOTO: /requests.html
  - UI_CLICK: Keep
  - ASSERT_TEXT: {not_contains: Refused}
---
name: a body that is read late is still there
steps:
  - UI_GOTO: /requests.html
  - UI_CLICK: Read later
  - ASSERT_TEXT: Late body
---
name: a request from before the last action is not waited for
steps:
  - UI_GOTO: /requests.html
  - UI_CLICK: Long poll
  - UI_WAIT: 300ms
  - UI_CLICK: Note
  - ASSERT_TEXT: {not_contains: Refused}
---
name: event streams are not waited for
steps:
  - UI_GOTO: /requests.html
  - UI_CLICK: Stream
  - ASSERT_TEXT: Live
  - ASSERT_TEXT: {not_contains: Refused}
---
name: a page settles between slow polls
steps:
  - UI_GOTO: /requests.html
  - UI_CLICK: Poll
  - ASSERT_TEXT: {not_contains: Refused}
---
name: an unanswered request keeps the page unsettled
tags: [FAILED, TIMEOUT, unsettled]
steps:
  - UI_GOTO: /requests.html
  - UI_CLICK: Long poll
  - ASSERT_TEXT: {not_contains: Refused, timeout: 500ms}
---
name: endless chatter keeps the page unsettled
tags: [FAILED, TIMEOUT, unsettled]
steps:
  - UI_GOTO: /requests.html
  - UI_CLICK: Chatter
  - ASSERT_TEXT: {not_contains: Refused, timeout: 500ms}
---
name: a toast is seen and then waited out
steps:
  - UI_GOTO: /requests.html
  - UI_CLICK: Save
  - ASSERT_TEXT: Saved
  - ASSERT_TEXT: {not_contains: Saved}
---
name: an error does not pass by fading
tags: [FAILED, ASSERTION, mismatch]
steps:
  - UI_GOTO: /requests.html
  - UI_CLICK: Load
  - ASSERT_VISIBLE: {target: {css: body}}
  - ASSERT_TEXT: {not_contains: Loading failed, timeout: 40s}
---
name: an error that a selector names does not pass by fading
tags: [FAILED, ASSERTION, state]
steps:
  - UI_GOTO: /requests.html
  - UI_CLICK: Load
  - ASSERT_VISIBLE: {target: {css: .toast}, is: false, timeout: 40s}
---
name: a counted error does not pass by fading
tags: [FAILED, ASSERTION, mismatch]
steps:
  - UI_GOTO: /requests.html
  - UI_CLICK: Load
  - ASSERT_COUNT: {target: {css: .toast}, equals: 0, timeout: 40s}
---
name: an error that the case expected is waited out
steps:
  - UI_GOTO: /requests.html
  - UI_CLICK: Check
  - ASSERT_VISIBLE: {target: {css: .toast}}
  - ASSERT_COUNT: {target: {css: .toast}, equals: 0, timeout: 10s}
---
name: progress is waited out
steps:
  - UI_GOTO: /requests.html
  - UI_CLICK: Spin
  - ASSERT_TEXT: {not_contains: Loading}
---
name: text from before the action is waited out
steps:
  - UI_GOTO: /requests.html
  - UI_CLICK: Discard
  - ASSERT_VISIBLE: {target: Draft 7, is: false}
---
name: a blank page proves nothing
tags: [FAILED, ASSERTION, blank]
steps:
  - UI_GOTO: /blank.html
  - ASSERT_TEXT: {not_contains: Refused, timeout: 2s}
---
name: a server's error page proves nothing
tags: [FAILED, ASSERTION, error-page]
steps:
  - UI_GOTO: /requests.html?status=503
  - ASSERT_VISIBLE: {target: Refused, is: false, timeout: 2s}
