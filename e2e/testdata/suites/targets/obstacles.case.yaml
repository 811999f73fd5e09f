name: covered, disabled, moving and rebuilt targets get one click each
steps:
  - UI_GOTO: /obstacles.html
  - UI_CLICK: Cover
  - UI_CLICK: Enable
  - UI_CLICK: Late
  - UI_CLICK: Open
  - UI_CLICK: Blue
  - UI_CLICK: Fresh
  - UI_CLICK: Fresh
  - UI_CLICK: Shy
  - ASSERT_TEXT: {target: {css: "#log"}, equals: "Clicks: cover enable late open blue fresh fresh shy"}
---
name: awkward places are reached
steps:
  - UI_GOTO: /obstacles.html
  - UI_CLICK: Far
  - UI_CLICK: a wrapped link
  - UI_CLICK: Inner
  - UI_CLICK: Tile
  - UI_CLICK: {target: {css: "#card"}}
  - ASSERT_TEXT: {target: {css: "#log"}, equals: "Clicks: far wrapped inner tile card"}
---
name: hover, double click and right click
steps:
  - UI_GOTO: /obstacles.html
  - UI_HOVER: Late
  - UI_HOVER: Account
  - UI_HOVER: Account
  - UI_CLICK: Sign out
  - UI_CLICK: {target: Delete, count: 2}
  - UI_CLICK: {target: Delete, button: right}
  - ASSERT_TEXT: {target: {css: "#log"}, equals: "Clicks: leave delete delete dblclick-delete contextmenu-delete"}
---
name: a target under a clear sheet is not clicked
tags: [FAILED, LOCATOR, covered]
steps:
  - UI_GOTO: /obstacles.html
  - UI_CLICK: {target: Under glass, timeout: 300ms}
---
name: a target that ARIA disables is not clicked
tags: [FAILED, LOCATOR, disabled]
steps:
  - UI_GOTO: /obstacles.html
  - UI_CLICK: {target: Never, timeout: 300ms}
---
name: a link that takes no pointer is not clicked
tags: [FAILED, LOCATOR]
steps:
  - UI_GOTO: /obstacles.html
  - UI_CLICK: {target: Dead link, timeout: 300ms}
---
name: a target that never rests is not clicked
tags: [FAILED, LOCATOR, moving]
steps:
  - UI_GOTO: /obstacles.html
  - UI_CLICK: {target: Swaying, timeout: 300ms}
---
name: a closed menu is not clicked
tags: [FAILED, LOCATOR, missing]
steps:
  - UI_GOTO: /obstacles.html
  - UI_CLICK: {target: Sign out, timeout: 300ms}
---
name: a button that has become another row's is not clicked
steps:
  - UI_GOTO: /reused.html
  - UI_CLICK: {target: {name: Remove, within: {role: row, has_text: Pear}}}
  - UI_CLICK: Following
  - ASSERT_TEXT: {target: {css: "#log"}, equals: "Clicks: lower follow"}
