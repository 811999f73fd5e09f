# A case's tags are its verdict, and then every fault that it does not catch.
name: a list is read, and its values are checked
tags: [PROVEN]
steps:
  - API_REQUEST: /api/notes
  - ASSERT_JSON_PATH: {path: '$.items[0].title', equals: Welcome}
---
name: only the status of a read is checked
tags: [WEAK, get-api-notes.no-effect, get-api-notes.altered, get-api-notes.emptied]
steps:
  - API_REQUEST: /api/notes
  - ASSERT_STATUS: 200
---
name: only the shape is checked, which lesser faults get past
tags: [PROVEN, get-api-notes.altered, get-api-notes.emptied]
steps:
  - API_REQUEST: /api/notes
  - ASSERT_JSON_SCHEMA: {schema: {required: [items]}}
---
name: only the lack of a word is checked
tags: [WEAK, get-echo-text-fine.no-effect, get-echo-text-fine.error-500]
steps:
  - API_REQUEST: /echo?text=Fine
  - ASSERT_BODY: {not_contains: forbidden}
---
name: a write is read back
tags: [PROVEN, post-api-notes.altered]
steps:
  - API_REQUEST: {url: POST /api/notes, json: {title: Milk}}
  - EXTRACT_VARIABLE: {name: id, path: $.id}
  - ASSERT_STATUS: 201
  - API_REQUEST: "/api/notes/{{id}}"
  - ASSERT_JSON_PATH: {path: $.title, equals: Milk}
---
name: a write in the middle is never checked
tags: [WEAK, post-api-notes.no-effect, post-api-notes.error-500]
steps:
  - API_REQUEST: {url: POST /api/notes, json: {title: Milk}}
  - API_REQUEST: /api/notes
  - ASSERT_JSON_PATH: {path: '$.items[0].title', equals: Welcome}
---
name: a refusal is checked
tags: [PROVEN]
steps:
  - API_REQUEST: {url: POST /api/notes, json: {}}
  - ASSERT_STATUS: 422
---
name: any answer will do for a refusal
tags: [WEAK, post-api-notes.no-effect]
steps:
  - API_REQUEST: {url: POST /api/notes, json: {}}
  - ASSERT_STATUS: [2xx, 4xx]
---
name: an answer with no body leaves only the error to notice
tags: [PROVEN]
steps:
  - API_REQUEST: HEAD /api/notes
  - ASSERT_STATUS: 200
---
name: a deletion is read back, and the setup is left alone
tags: [PROVEN]
setup:
  - API_REQUEST: {url: POST /api/notes, json: {title: Milk}}
  - EXTRACT_VARIABLE: {name: id, path: $.id}
steps:
  - API_REQUEST: "DELETE /api/notes/{{id}}"
  - ASSERT_STATUS: 204
  - API_REQUEST: "/api/notes/{{id}}"
  - ASSERT_STATUS: 404
---
name: only the cleanup notices
tags: [WEAK, post-api-notes.no-effect, post-api-notes.altered]
steps:
  - API_REQUEST: {url: POST /api/notes, json: {title: Milk}}
  - ASSERT_STATUS: 201
cleanup:
  - API_REQUEST: /api/notes
  - ASSERT_JSON_PATH: {path: $.items, length: 2}
---
name: polling ends at the fault's first answer
tags: [PROVEN]
steps:
  - API_REQUEST: {url: /api/notes, timeout: 10m, until: [ASSERT_JSON_PATH: {path: $.items, length: 1}]}
  - ASSERT_STATUS: 200
---
name: a redirect is followed
tags: [PROVEN]
steps:
  - API_REQUEST: /echo?to=/second.html
  - ASSERT_BODY: Second page
---
name: only the status of a redirect is checked
tags: [WEAK, get-echo-to-second-html.no-effect]
steps:
  - API_REQUEST: {url: '/echo?to=/second.html', follow: false}
  - ASSERT_STATUS: 302
---
name: one row of the data checks too little
tags: [WEAK, get-echo-text-text.error-500]
data: rows.csv
steps:
  - API_REQUEST: "/echo?text={{text}}"
  - ASSERT_BODY: {matches: "{{pattern}}"}
---
name: the action lies in the setup
tags: [PROVEN]
setup:
  - API_REQUEST: /api/notes
steps:
  - ASSERT_JSON_PATH: {path: '$.items[0].title', equals: Welcome}
---
name: a waiver settles a survivor
tags: [PROVEN, get-echo-text-fine.no-effect]
waive: {get-echo-text-fine.no-effect: a health check has only its status}
steps:
  - API_REQUEST: /echo?text=Fine
  - ASSERT_STATUS: 200
---
name: it never passed
tags: [NOT_PASSING]
steps:
  - API_REQUEST: /api/notes
  - ASSERT_STATUS: 418
