name: nothing invisible is read
steps:
  - UI_GOTO: /unseen.html
  - ASSERT_TEXT: {equals: Stock More Bolts Shelf}
  - ASSERT_VISIBLE: {target: {text: Ghost}, is: false}
---
name: transparent text is not seen
tags: [FAILED, ASSERTION, mismatch]
steps:
  - UI_GOTO: /unseen.html
  - ASSERT_TEXT: {contains: Ghost opacity, timeout: 200ms}
---
name: everything that scrolling reaches is read
steps:
  - UI_GOTO: /seen.html
  - ASSERT_TEXT: Shown again No box of its own Spilling over Escaping the clip Deep in a scroller Far across New Oldest message
  - ASSERT_TEXT: Slanted banner Tilted Gradient QUIET WORDS
  - ASSERT_TEXT: Quiet words
  - ASSERT_TEXT: {target: {css: "#sum"}, equals: "Sum: 42 coins"}
  - ASSERT_TEXT: Rooms 3 共7条记录
  - ASSERT_TEXT: 5 6 Chart label Terms Open details Dear Mina, welcome Top layer Below the fold Drawn late Drawn last
  - ASSERT_VISIBLE: {target: {css: "#boxless"}}
  - ASSERT_TEXT: {contains: QUIET WORDS, not_contains: Loud words}
---
name: only a dialog's scroll lock leaves the rest of the page within reach
steps:
  - UI_GOTO: /shell.html
  - ASSERT_TEXT: {equals: Inbox Compose}
  - UI_CLICK: Compose
  - ASSERT_TEXT: {equals: Inbox Compose Far below New message}
---
name: unwanted text counts in either letter case
tags: [FAILED, ASSERTION, mismatch]
steps:
  - UI_GOTO: /seen.html
  - ASSERT_TEXT: {not_contains: Quiet words}
---
name: part of a number is not seen
tags: [FAILED, ASSERTION, mismatch]
steps:
  - UI_GOTO: /seen.html
  - ASSERT_TEXT: {contains: 1 parcels, timeout: 200ms}
---
name: part of a word is not seen
tags: [FAILED, ASSERTION, mismatch]
steps:
  - UI_GOTO: /seen.html
  - ASSERT_TEXT: {contains: paid, timeout: 200ms}
---
name: neighbouring cells are not one number
tags: [FAILED, ASSERTION, mismatch]
steps:
  - UI_GOTO: /seen.html
  - ASSERT_TEXT: {contains: "56", timeout: 200ms}
---
name: a missing target lacks nothing
tags: [FAILED, LOCATOR, missing]
steps:
  - UI_GOTO: /seen.html
  - ASSERT_TEXT: {target: {testid: absent}, not_contains: Refused, timeout: 2s}
---
name: a missing box is not unticked
tags: [FAILED, LOCATOR, missing]
steps:
  - UI_GOTO: /seen.html
  - ASSERT_CHECKED: {target: Newsletter, is: false, timeout: 2s}
