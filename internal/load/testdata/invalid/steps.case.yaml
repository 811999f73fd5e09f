name: step names
steps:
  - UI_BAKC
  - UI_CLIK: 登录
  - CHECKPONT
  - UI_CLICK 登录
  - UI_CLICK：登录
  - UI_CLICK
  - UI_TELEPORT: {to: Mars}
  - UI_FILL:
    target: Name
  - UI_BACK: twice
  - UI_FILL: Name
  - UI_GOTO: /a
    UI_CLICK: Save
  -
  - {}
---
name: keys
steps:
  - UI_FILL: {target: 用户名, vaule: tester}
  - UI_CLICK: {role: button, name: Save}
  - UI_CLICK: {target: {role: buton}}
  - UI_CLICK: {target: {label: A, css: b}}
  - UI_CLICK: {target: {has_text: A}}
  - UI_CLICK: {target: {text: A, level: 2, nth: 0}}
  - UI_CLICK: {target: Save, button: middle, count: many, timeout: 5}
  - UI_CLICK: ""
  - UI_PRESS: Ctrl+Entr
  - UI_WAIT: {duration: 1s, target: Spinner}
  - UI_SELECT: {target: Plan, value: []}
  - UI_CHECK: {target: Terms, checked: maybe}
  - UI_UPLOAD: {target: Photo, files: [../../load.go]}
  - 打开 /login，在“手机”输入“{{mock:nope}}”，点击“登录”
---
name: assertions that cannot fail
steps:
  - ASSERT_TEXT: {target: Total}
  - ASSERT_TEXT: ""
  - ASSERT_TEXT: {not_contains: " "}
  - ASSERT_BODY: {matches: ""}
  - ASSERT_JSON_PATH: {path: $.items, each: {}}
  - ASSERT_JSON_SCHEMA: {schema: {}}
  - ASSERT_CONSOLE_NO_ERROR: {ignore: [".*"]}
  - ASSERT_DOWNLOAD
---
name: matchers
steps:
  - ASSERT_TEXT: {contain: Saved}
  - ASSERT_TEXT: {matches: "(?<=a)b"}
  - ASSERT_COUNT: {target: Row, contains: 3}
  - ASSERT_STATUS: ok
  - ASSERT_JSON_PATH: {path: "$.a-b", each: {greater: 1}}
  - ASSERT_JSON_PATH:
      path: $.coupon
      equals:
  - ASSERT_JSON_SCHEMA: {operation: listOrders}
  - ASSERT_JSON_SCHEMA: {schema: missing.json}
  - ASSERT_JSON_SCHEMA: {schema: {type: thing}}
---
name: requests
steps:
  - API_REQUEST: GETT /orders
  - API_REQUEST: {method: PUT, url: POST /orders}
  - API_REQUEST: ftp://files.example/a
  - UI_GOTO: https://user:word@shop.example/
  - UI_GOTO: //shop.example/
  - API_REQUEST: {url: /a, json: {}, form: {a: b}}
  - API_REQUEST: {url: /a, headers: {Bad Name: x}, auth: token}
  - API_REQUEST: {url: POST /a, until: [{ASSERT_STATUS: 200}]}
  - API_REQUEST: {url: /a, until: [{ASSERT_TEXT: Done}]}
  - PROBE_API: {url: DELETE /a, path: $.id}
  - EXTRACT_VARIABLE: {name: "a|b", path: $.a, header: B}
---
name: templates
steps:
  - UI_GOTO: "/a/{{id"
  - UI_GOTO: "/a/{{id|numbr}}"
  - UI_GOTO: "/a/{{secrt:KEY}}"
  - UI_GOTO: "/a/{{date:soon}}"
  - USE: "{{flow}}"
