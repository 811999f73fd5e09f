# The shop's total is wrong in build 1.0 and right in 1.1. Runs are started as CI would, while the cockpit stays open.
name: A failing build is held, and a mended one released
login: sign-in
vars:
  api: /api/v1/projects/1
  requirement: |
    ## CART-1 The cart adds up [P0]
    - GET /total, the response contains "Total: 30"
steps:
  - Open "/projects/1", click the "Quality cockpit" link, expect to see "Nothing to judge yet"

  - API_REQUEST: {url: "POST {{api}}/environments", json: {name: staging, web_url: "{{shop}}"}}
  - Save $.id as environment
  - API_REQUEST: {url: "POST {{api}}/documents?name=cart.md", body: "{{requirement}}"}
  - API_REQUEST: {url: "POST {{api}}/requirements/status", json: {action: approve, requirements: [{id: 1, version: 1}]}}
  - API_REQUEST: {url: "POST {{api}}/requirements/generate", json: {filter: {}}}
  - API_REQUEST: {url: "POST {{api}}/cases/status", json: {action: approve, cases: [{id: 1, version: 1}]}}
  - API_REQUEST: {url: "POST {{api}}/runs", json: {environment_id: "{{environment}}", options: {build: "1.0", headers: {Version: "1.0"}}}}
  - The status should be 2xx
  - ASSERT_TEXT: {target: {role: status, name: Advice}, equals: "Hold Gate: block", timeout: 1m}
  - Expect to see "1 P0 case failed", expect to see "There is no earlier build"

  - 'Click "P0 cases that failed", expect the URL to contain "rule=p0-failed", click the "Failed #1" link'
  - ASSERT_TEXT: {target: {role: group, name: Observed}, contains: "Total: 25"}

  - Go back, click the "Failures" tab, click "Record a defect"
  - Type "The total is 5 short" into "Title", type "https://tracker.example/7" into "Link in your tracker", click "Save defect"
  - 'Expect to see "#1 The total is 5 short", click the "Intent graph" tab'
  - ASSERT_TEXT: {target: {role: region, name: CART-1 The cart adds up}, contains: "#1 The total is 5 short"}

  - Click the "Summary" tab, expect to see "1 open defect", click the "Override" button
  - Type "Only staff see this cart" into "Reason", click "Record decision"
  - ASSERT_TEXT: {target: {role: status, name: Advice}, equals: "Release, by override Gate: block"}
  - Expect to see "kim decided to release", click "Withdraw override", click "Withdraw it"
  - ASSERT_TEXT: {target: {role: status, name: Advice}, equals: "Hold Gate: block"}

  - API_REQUEST: {url: "POST {{api}}/runs", json: {environment_id: "{{environment}}", options: {build: "1.1", headers: {Version: "1.1"}}}}
  - The status should be 2xx
  - ASSERT_TEXT: {target: {role: status, name: Advice}, equals: "Release Gate: pass", timeout: 1m}
  - ASSERT_TEXT: {target: {role: region, name: Against 1.0}, contains: Better}
  - Click the "1 Fixed" link, expect to see "Failed" in the row for "CART-1.1", expect to see "Passed" in the row for "CART-1.1"
  - Click the "What to run" tab, expect to see "P0 always runs" in the row for "CART-1.1"
  - Open "/projects/1/quality-cockpit?build=1.0"
  - ASSERT_TEXT: {target: {role: status, name: Advice}, equals: "Hold Gate: block"}
  - No console errors
