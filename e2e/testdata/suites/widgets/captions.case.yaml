name: captions that share one element each have their own field
steps:
  - UI_GOTO: /captions.html
  - UI_FILL: {target: Account, value: a}
  - UI_FILL: {target: Branch, value: b}
  - UI_FILL: {target: 收件人, value: c}
  - UI_FILL: {target: 邮编, value: d}
  - UI_SELECT: {target: 班次, value: 晚班}
  - ASSERT_TEXT: account=a; branch=b; recipient=c; postcode=d; shift=late;
  - UI_CHECK: 早班
  - ASSERT_TEXT: shift=early;
---
name: captions in tables, grids and joined fields
steps:
  - UI_GOTO: /captions.html
  - UI_FILL: {target: Town, value: a}
  - UI_FILL: {target: {name: Price, within: {role: row, has_text: Washer}}, value: b}
  - UI_FILL: {target: Depth, value: c}
  - UI_FILL: {target: Mobile, value: d}
  - ASSERT_TEXT: town=a; washerPrice=b; depth=c; mobile=d;
---
name: a column's header does not pick a row
tags: [FAILED, LOCATOR, ambiguous]
steps:
  - UI_GOTO: /captions.html
  - UI_FILL: {target: Count, value: x, timeout: 1s}
---
name: two fields with one caption
tags: [FAILED, LOCATOR, ambiguous]
steps:
  - UI_GOTO: /captions.html
  - UI_FILL: {target: Note, value: x, timeout: 1s}
---
name: a group's caption does not pick a check box
tags: [FAILED, LOCATOR, ambiguous]
steps:
  - UI_GOTO: /captions.html
  - UI_CHECK: {target: Rights, timeout: 1s}
---
name: words above a field that has a label of its own
tags: [FAILED, LOCATOR, missing]
steps:
  - UI_GOTO: /captions.html
  - UI_FILL: {target: Nickname, value: x, timeout: 1s}
---
name: the caption of a printed value is not the next field's
tags: [FAILED, LOCATOR, missing]
steps:
  - UI_GOTO: /captions.html
  - UI_FILL: {target: Member number, value: x, timeout: 1s}
---
name: a hidden select has no stand-in
tags: [FAILED, LOCATOR, missing]
steps:
  - UI_GOTO: /captions.html
  - ASSERT_VALUE: {target: {css: 'select[hidden]'}, equals: None, timeout: 1s}
