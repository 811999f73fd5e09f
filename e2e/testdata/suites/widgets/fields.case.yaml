name: native fields
steps:
  - UI_GOTO: /fields.html
  - ASSERT_VALUE: {target: Dock, equals: ""}
  - UI_FILL: {target: Due, value: 2027-05-06}
  - UI_SELECT: {target: Dock, value: w}
  - UI_SELECT: {target: Days, value: [Tue, Wed]}
  - UI_SELECT: {target: Add a topping, value: Olives}
  - ASSERT_VALUE: {target: Dock, equals: West}
  - ASSERT_TEXT: due=2027-05-06; dock=w; days=Tue,Wed; topping=Olives;
---
name: a switch with no role is read by its knob
steps:
  - UI_GOTO: /fields.html
  - ASSERT_CHECKED: {target: Alerts, is: false}
  - UI_CHECK: Alerts
  - UI_CHECK: Alerts
  - ASSERT_TEXT: alerts=true;
---
name: editors, masks and code boxes
steps:
  - UI_GOTO: /fields.html
  - UI_FILL: {target: Summary, value: All done}
  - UI_FILL: {target: Query, value: select 1}
  - UI_FILL: {target: Sort code, value: "123456"}
  - UI_FILL: {target: Door code, value: "4071"}
  - ASSERT_VALUE: {target: Query, equals: select 1}
  - ASSERT_TEXT: summary=All done; query=select 1; sort=12-34-56; code=4071;
---
name: suggestions of the last field give way to the next
steps:
  - UI_GOTO: /fields.html
  - UI_FILL: {target: Port, value: Bergen}
  - UI_FILL: {target: Berth, value: "7"}
  - UI_PRESS: Control+Enter
  - ASSERT_TEXT: port=Bergen; berth=7; sent=7;
---
name: uploads and dragging
steps:
  - UI_GOTO: /fields.html
  - UI_UPLOAD: {target: Papers, files: [note.txt, other.txt]}
  - UI_UPLOAD: {target: Add a photo, files: [note.txt]}
  - UI_DRAG: {target: Crate, to: Truck}
  - ASSERT_TEXT: papers=note.txt,other.txt; photo=note.txt; truck=crate;
---
name: a read-only field
tags: [FAILED, LOCATOR, readonly]
steps:
  - UI_GOTO: /fields.html
  - UI_FILL: {target: Serial, value: x, timeout: 1s}
---
name: a disabled field
tags: [FAILED, LOCATOR, disabled]
steps:
  - UI_GOTO: /fields.html
  - UI_FILL: {target: Batch, value: x, timeout: 1s}
---
name: part of a native option's label
tags: [FAILED, LOCATOR, no-option]
steps:
  - UI_GOTO: /fields.html
  - UI_SELECT: {target: Dock, value: East, timeout: 1s}
---
name: a disabled native option
tags: [FAILED, LOCATOR, disabled]
steps:
  - UI_GOTO: /fields.html
  - UI_SELECT: {target: Dock, value: Roof, timeout: 1s}
---
name: a native select that goes back
tags: [FAILED, ASSERTION, unchanged]
steps:
  - UI_GOTO: /fields.html
  - UI_SELECT: {target: Grade, value: B, timeout: 1s}
---
name: a check box that refuses
tags: [FAILED, ASSERTION, unchanged]
steps:
  - UI_GOTO: /fields.html
  - UI_CHECK: {target: Locked, timeout: 1s}
---
name: a check box is not a link
tags: [FAILED, LOCATOR, missing]
steps:
  - UI_GOTO: /fields.html
  - ASSERT_VISIBLE: {target: {name: Locked, kind: link}, timeout: 1s}
