name: a card shows only the side that faces the reader
steps:
  - Open /unseen.html, expect to see "Capital of Peru", expect not to see "Lima"
  - Click "Turn", expect to see "Lima", expect not to see "Capital of Peru"
---
name: faint layers add up to nothing
tags: [FAILED, ASSERTION]
steps:
  - Open /unseen.html
  - ASSERT_TEXT: {contains: Watermark, timeout: 300ms}
---
name: an option with no value is shown, but is no choice
tags: [FAILED, ASSERTION]
steps:
  - Open /unseen.html
  - ASSERT_VALUE: {target: Region, equals: All regions}
  - ASSERT_VALUE: {target: Region, not_empty: true, timeout: 300ms}
