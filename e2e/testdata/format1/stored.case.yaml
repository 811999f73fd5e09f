format: 1
name: 首页可以打开
priority: P0
covers: [HOME-1.1]
vars: {home: /ok/}
steps:
  - API_REQUEST: "GET {{home}}"
  - Expect status 200
cleanup:
  - API_REQUEST: /ok/
---
format: 1
name: a failure is kept with its evidence
tags: [FAILED, ASSERTION]
viewport: 320x240
steps:
  - 打开 /ok/
  - ASSERT_TEXT: {contains: Absent, timeout: 300ms}
