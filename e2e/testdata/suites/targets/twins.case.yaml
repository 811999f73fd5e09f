name: the exact control wins, and kind words decide
steps:
  - UI_GOTO: /twins.html
  - Click "Save", click the "Help" link, click the "Help" button
  - ASSERT_TEXT: {target: {css: "#log"}, equals: "Clicks: save help-link help-button"}
---
name: a dialog hides its twins until it has closed
steps:
  - UI_GOTO: /twins.html
  - UI_CLICK: Native
  - UI_CLICK: 确定
  - UI_CLICK: 确定
  - UI_CLICK: Plain
  - UI_CLICK: 确定
  - UI_CLICK: 确定
  - ASSERT_TEXT: {target: {css: "#log"}, equals: "Clicks: native in-modal confirm plain in-shade confirm"}
---
name: the form that was just filled wins
steps:
  - UI_GOTO: /twins.html
  - Type "a" into "Topic", click "Submit", type "b" into "Email", click "Submit"
  - ASSERT_TEXT: {target: {css: "#log"}, equals: "Clicks: ask join"}
---
name: rows, sections and numbers narrow a target
steps:
  - UI_GOTO: /twins.html
  - 点击“李四”所在行的“删除”
  - Click "Edit" under "Delivery"
  - UI_CLICK: {target: {name: 删除, nth: 1}}
  - ASSERT_COUNT: {target: {role: row}, equals: 2}
  - ASSERT_TEXT: {target: {css: "#log"}, equals: "Clicks: exact delivery longer"}
---
name: equal twins are not clicked
tags: [FAILED, LOCATOR, ambiguous]
steps:
  - UI_GOTO: /twins.html
  - UI_CLICK: {target: Edit, timeout: 200ms}
---
name: the first of several is not read
tags: [FAILED, LOCATOR, ambiguous]
steps:
  - UI_GOTO: /twins.html
  - ASSERT_TEXT: {target: {css: .state}, equals: Done, timeout: 200ms}
---
name: a number past the last match finds nothing
tags: [FAILED, LOCATOR, missing]
steps:
  - UI_GOTO: /twins.html
  - UI_CLICK: {target: {name: 删除, nth: 3}, timeout: 200ms}
---
name: a section does not lend its neighbour's button
tags: [FAILED, LOCATOR, missing]
steps:
  - UI_GOTO: /twins.html
  - UI_CLICK: {target: {name: Save, under: Billing}, timeout: 200ms}
