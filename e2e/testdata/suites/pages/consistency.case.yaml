name: the page may dress a value up
steps:
  - UI_GOTO: /basket.html
  - API_REQUEST: /basket.json
  - ASSERT_PAGE_API_CONSISTENCY: {target: {css: "#total"}, path: "$.total"}
  - ASSERT_PAGE_API_CONSISTENCY: {target: {css: "#price"}, path: "$.price"}
  - ASSERT_PAGE_API_CONSISTENCY: {target: {css: "#count"}, path: "$.count"}
  - ASSERT_PAGE_API_CONSISTENCY: {target: {css: "#owner"}, path: "$.owner"}
  - ASSERT_PAGE_API_CONSISTENCY: {target: {css: "li"}, path: "$.items[*]"}
---
name: a sign is part of the number
tags: [FAILED, ASSERTION, mismatch]
steps:
  - UI_GOTO: /basket.html
  - API_REQUEST: /basket.json
  - ASSERT_PAGE_API_CONSISTENCY: {target: {css: "#debt"}, path: "$.count", timeout: 200ms}
---
name: a scale is part of the number
tags: [FAILED, ASSERTION, mismatch]
steps:
  - UI_GOTO: /basket.html
  - API_REQUEST: /basket.json
  - ASSERT_PAGE_API_CONSISTENCY: {target: {css: "#scaled"}, path: "$.count", timeout: 200ms}
---
name: a longer name is another name
tags: [FAILED, ASSERTION, mismatch]
steps:
  - UI_GOTO: /basket.html
  - API_REQUEST: /basket.json
  - ASSERT_PAGE_API_CONSISTENCY: {target: {css: "#longer"}, path: "$.owner", timeout: 200ms}
---
name: a list has an order
tags: [FAILED, ASSERTION, mismatch]
steps:
  - UI_GOTO: /basket.html
  - API_REQUEST: /basket.json
  - ASSERT_PAGE_API_CONSISTENCY: {target: {css: "li"}, path: "$.reversed", timeout: 200ms}
---
name: a list has no more items
tags: [FAILED, ASSERTION, mismatch]
steps:
  - UI_GOTO: /basket.html
  - API_REQUEST: /basket.json
  - ASSERT_PAGE_API_CONSISTENCY: {target: {css: "li"}, path: "$.first", timeout: 200ms}
