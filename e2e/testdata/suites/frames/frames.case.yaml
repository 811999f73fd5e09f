name: a frame with a border and padding
steps:
  - UI_GOTO: "/host.html?style=border:30px solid;padding:40px"
  - UI_FILL: {target: Code, value: 七7}
  - UI_CLICK: Send
  - ASSERT_TEXT: {target: {css: "#out", frame: "#pane"}, equals: Sent 七7;}
---
name: a cross-site frame below the fold
steps:
  - UI_GOTO: "/host.html?site=localhost&style=margin-top:3000px"
  - UI_FILL: {target: Code, value: 七7}
  - UI_CLICK: Send
  - ASSERT_TEXT: {target: {css: "#out", frame: "#pane"}, equals: Sent 七7;}
  - UI_DIALOG: accept
  - UI_CLICK: Ask
  - ASSERT_TEXT: "true"
---
name: a scaled frame
steps:
  - UI_GOTO: "/host.html?site=localhost&style=transform:scale(.5)"
  - UI_FILL: {target: Code, value: 七7}
  - UI_CLICK: Send
  - ASSERT_TEXT: {target: {css: "#out", frame: "#pane"}, equals: Sent 七7;}
---
name: a zoomed frame
steps:
  - UI_GOTO: "/host.html?style=zoom:.6"
  - UI_FILL: {target: Code, value: 七7}
  - UI_CLICK: Send
  - ASSERT_TEXT: {target: {css: "#out", frame: "#pane"}, equals: Sent 七7;}
---
name: a frame in a frame across sites
steps:
  - UI_GOTO: "/host.html?site=localhost&src=/host.html?site=127.0.0.1"
  - UI_FILL: {target: Code, value: 七7}
  - UI_CLICK: Send
  - ASSERT_TEXT: {target: {css: "#out", frame: "#pane"}, equals: Sent 七7;}
---
name: a sandboxed frame
steps:
  - UI_GOTO: "/host.html?sandbox=allow-scripts"
  - UI_FILL: {target: Code, value: 七7}
  - UI_CLICK: Send
  - ASSERT_TEXT: {target: {css: "#out", frame: "#pane"}, equals: Sent 七7;}
---
name: a lazy frame
steps:
  - UI_GOTO: "/host.html?loading=lazy&style=margin-top:9000px"
  - UI_FILL: {target: Code, value: 七7}
  - UI_CLICK: Send
  - ASSERT_TEXT: {target: {css: "#out", frame: "#pane"}, equals: Sent 七7;}
---
name: a frame that may run no script
steps:
  - UI_GOTO: /host.html?sandbox=
  - ASSERT_TEXT: {not_contains: refused}
  - UI_CLICK: Next
  - ASSERT_TEXT: Code refused
---
name: inline and written frames
steps:
  - Open /inline.html, click "Inline", click "First", expect to see "Inline pressed", expect to see "First pressed"
  - Click "Rewrite", click "Second", expect to see "Second pressed"
---
name: a frameset's frames are told apart
steps:
  - UI_GOTO: /set.html
  - ASSERT_COUNT: {target: {role: button, name: Send}, equals: 2}
  - UI_CLICK: {target: {name: Send, frame: "#right"}}
  - UI_CLICK: {target: {name: Send, nth: 2}}
  - ASSERT_TEXT: {target: {css: "#out", frame: "#right"}, equals: Sent ;Sent ;}
---
name: twins in two frames are ambiguous
tags: [FAILED, LOCATOR, ambiguous]
steps:
  - UI_GOTO: /set.html
  - UI_CLICK: {target: Send, timeout: 300ms}
---
name: a covered frame takes no click
tags: [FAILED, LOCATOR, covered]
steps:
  - UI_GOTO: /covered.html
  - UI_CLICK: {target: Send, timeout: 300ms}
---
name: a frame moves between sites and then leads the page away
steps:
  - UI_GOTO: /host.html
  - Click "Cross", click "Again", click "Cross", click "Again", click "Top"
  - ASSERT_URL: /done.html
---
name: going back undoes a frame's navigation
steps:
  - UI_GOTO: /host.html
  - Click "Next", expect to see "Code refused"
  - UI_BACK
  - ASSERT_VISIBLE: Send
---
name: a frame's old page does not count
tags: [FAILED, LOCATOR, missing]
steps:
  - UI_GOTO: /host.html?site=localhost
  - UI_CLICK: Slow pane
  - ASSERT_VISIBLE: {target: Send, timeout: 300ms}
---
name: a negative waits for a frame that an earlier action began to load
tags: [FAILED, ASSERTION, mismatch]
steps:
  - UI_GOTO: /host.html
  - UI_CLICK: Slow pane
  - UI_CLICK: Idle
  - ASSERT_TEXT: {not_contains: refused}
---
name: a frame's error page proves nothing
tags: [FAILED, ASSERTION, error-page]
steps:
  - UI_GOTO: /host.html
  - UI_CLICK: Broken pane
  - ASSERT_TEXT: {not_contains: refused, timeout: 2s}
---
name: a blank frame proves nothing about itself
tags: [FAILED, ASSERTION, blank]
steps:
  - UI_GOTO: /host.html?src=/echo
  - ASSERT_VISIBLE: {target: {text: refused, frame: "#pane"}, is: false, timeout: 2s}
---
name: what a removed frame held is not visible
steps:
  - UI_GOTO: /host.html
  - ASSERT_VISIBLE: {target: {name: Send, frame: "#pane"}}
  - UI_CLICK: Remove
  - ASSERT_VISIBLE: {target: {name: Send, frame: "#pane"}, is: false}
---
name: a frame that was never there proves nothing
tags: [FAILED, LOCATOR, no-frame]
steps:
  - UI_GOTO: /host.html
  - ASSERT_VISIBLE: {target: {name: Send, frame: "#pain"}, is: false, timeout: 2s}
---
name: a foreign frame is read but not acted in
tags: [FAILED, POLICY]
steps:
  - UI_GOTO: /host.html?site=forbidden.localhost
  - ASSERT_VISIBLE: Send
  - UI_CLICK: Send
---
name: a frame that is acted in may not stray
tags: [FAILED, POLICY]
steps:
  - UI_GOTO: /host.html?site=localhost
  - UI_CLICK: Stray
---
name: shadow roots, slots and a frame inside them
steps:
  - Open /shadow.html, type "X" into "Coupon", click "Apply", click "Send"
  - ASSERT_VALUE: {target: Coupon, equals: X}
  - ASSERT_TEXT: Applied; Code Send
  - ASSERT_TEXT: Sent ;
