name: a card shows only the side that faces the reader
steps:
  - Open /cards.html, expect to see "Capital of Peru", expect not to see "Lima"
  - Click "Turn", expect to see "Lima", expect not to see "Capital of Peru"
---
name: faint layers add up to nothing
tags: [FAILED, ASSERTION]
steps:
  - Open /cards.html
  - ASSERT_TEXT: {contains: Watermark, timeout: 300ms}
---
name: an option with no value is shown, but is no choice
tags: [FAILED, ASSERTION]
steps:
  - Open /cards.html
  - ASSERT_VALUE: {target: Region, equals: All regions}
  - ASSERT_VALUE: {target: Region, not_empty: true, timeout: 300ms}
---
name: a remark after unquoted expected text is only a remark
steps:
  - Open /cards.html
  - ASSERT_TEXT: Capital of Peru # the front of the card
  - ASSERT_TEXT: Turn # 翻面按钮
