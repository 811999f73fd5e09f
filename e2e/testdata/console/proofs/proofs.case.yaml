# The shop's case clicks a button with a Chinese name, and then looks at a heading that was there before.
name: A weak case is proven, waived, mended and reviewed
login: sign-in
vars:
  api: /api/v1{{project}}
  case: |
    name: Paying
    priority: P0
    covers: [PAY-1.1]
    steps:
      - Open /till
      - Expect to see "Till"
      - Click "付款"
      - Expect to see "Till"
steps:
  - API_REQUEST: {url: "POST {{api}}/environments", json: {name: staging, web_url: "{{shop}}"}}
  - API_REQUEST: {url: "POST {{api}}/documents?name=pay.md", body: "## PAY-1 Paying [P0]\n- An order can be paid\n"}
  - API_REQUEST: {url: "POST {{api}}/cases", json: {text: "{{case}}"}}
  - API_REQUEST: {url: "POST {{api}}/cases/status", json: {action: approve, cases: [{id: 1, version: 1}]}}

  - Open "{{project}}/cases", check "Select Paying", click the "Prove" button, click "Start proof"
  - ASSERT_TEXT: {contains: Proof finished, timeout: 1m}
  - Click the "Weak" link, expect to see "Survived"
  - Click the "Waive" button, type "The bank checks it" into "Why that does not matter"
  - UI_CLICK: {target: {role: button, name: Waive, within: {role: dialog}}}
  - ASSERT_TEXT: {target: {role: region, name: Proof}, contains: Waived by kim}
  - ASSERT_TEXT: {target: {role: region, name: Proof}, contains: Proven}
  - Click "Withdraw the waiver", click "Add to the draft", expect to see "In the draft"
  - Click the "Save" button, expect to see "Saved as version 2", click the "Approve" button, expect to see "This proof has lapsed"
  - Click the "Prove" button, click "Start proof"
  - ASSERT_TEXT: {target: {role: region, name: Proof}, contains: Proven, timeout: 1m}

  - API_REQUEST: {url: "PUT {{api}}/documents/1?name=pay.md&version=1", body: "## PAY-1 Paying [P0]\n- An order can be paid once\n"}
  - Click the "Requirements" link, click "1 case to review", expect to see "Needs review" in the row for "Paying"
  - Click the "Paying" link, expect to see "An order can be paid once", click "Version 2 is still right"
  - Expect to see "Version 2 is confirmed", expect not to see "An order can be paid once"
  - No console errors
---
name: A labelled run fails, is diagnosed and runs again
login: sign-in
vars:
  api: /api/v1{{project}}
steps:
  - API_REQUEST: {url: "POST {{api}}/cases", json: {text: "{name: Totals, steps: [GET /total returns 200]}"}}
  - API_REQUEST: {url: "POST {{api}}/cases/status", json: {action: approve, cases: [{id: 2, version: 1}]}}
  - Open "{{project}}/cases/2", click the "Run" button, type "2.4" into "Build", click "Start run"
  - ASSERT_TEXT: {target: {role: region, name: Diagnosis}, contains: Likely cause, timeout: 1m}
  - UI_CLICK: {target: {role: link, nth: 1, within: {role: region, name: Diagnosis}}}
  - ASSERT_VISIBLE: {target: {css: "[aria-current=step]"}}
  - Expect to see "build 2.4", click "Record a defect", type "No total" into "Title", click "Save defect"
  - ASSERT_TEXT: {target: {role: region, name: Diagnosis}, contains: "#1 No total"}
  - Click "Run again"
  - ASSERT_VALUE: {target: {role: combobox, name: Build}, equals: "2.4"}
  - Click "Start run", click "Open case"
  - ASSERT_TEXT: {target: {role: group, name: staging}, contains: Passed first time}

  - API_REQUEST: {url: "POST {{api}}/cases/status", json: {action: archive, cases: [{id: 2, version: 1}]}}
  - Go back, reload the page, expect to see "build 2.4"
  - UI_HOVER: {target: {role: button, name: Run again}}
  - Expect to see "is archived"
  - ASSERT_ENABLED: {target: {role: button, name: Run again}, is: false}
