name: plain, virtual and cascading drop-downs
timeout: 20s
steps:
  - UI_GOTO: /dropdowns.html
  - ASSERT_VALUE: {target: Line, equals: ""}
  - UI_SELECT: {target: Line, value: Blue line}
  - UI_SELECT: {target: Shelf, value: Shelf 33}
  - UI_SELECT: {target: Place, value: North / Lake}
  - ASSERT_VALUE: {target: Line, equals: Blue line}
  - ASSERT_TEXT: Line=Blue line; Shelf=Shelf 33; Place=North / Lake;
---
name: a list of values replaces the choice, however the box shows it
steps:
  - UI_GOTO: /dropdowns.html
  - ASSERT_VALUE: {target: Tagged, equals: "Fig, Lime"}
  - UI_SELECT: {target: Tagged, value: [Lime, Plum]}
  - UI_SELECT: {target: Joined, value: [Lime, Plum]}
  - UI_SELECT: {target: Counted, value: [Lime, Plum]}
  - ASSERT_TEXT: Tagged=Lime,Plum; Joined=Lime,Plum; Counted=Lime,Plum;
---
name: part of an option's label
tags: [FAILED, LOCATOR, no-option]
steps:
  - UI_GOTO: /dropdowns.html
  - UI_SELECT: {target: Line, value: Blue, timeout: 1s}
---
name: a disabled option
tags: [FAILED, LOCATOR, disabled]
steps:
  - UI_GOTO: /dropdowns.html
  - UI_SELECT: {target: Line, value: Closed, timeout: 1s}
---
name: a drop-down that keeps its choice
tags: [FAILED, ASSERTION, unchanged]
steps:
  - UI_GOTO: /dropdowns.html
  - UI_SELECT: {target: Fixed, value: Pear, timeout: 1s}
---
name: a drop-down that stays empty
tags: [FAILED, ASSERTION, unchanged]
steps:
  - UI_GOTO: /dropdowns.html
  - UI_SELECT: {target: Blank, value: Pear, timeout: 1s}
---
name: two values for a single drop-down
tags: [FAILED, ASSERTION, unchanged]
steps:
  - UI_GOTO: /dropdowns.html
  - UI_SELECT: {target: Line, value: [Red line, Blue line], timeout: 1s}
---
name: a prompt is not a value
tags: [FAILED, ASSERTION]
steps:
  - UI_GOTO: /dropdowns.html
  - ASSERT_VALUE: {target: Line, not_empty: true, timeout: 1s}
