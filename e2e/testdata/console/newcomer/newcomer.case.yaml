# A newcomer's first minutes on a new server. Each case goes on from the one before it.
name: The one-time link makes the administrator
steps:
  - Open "/setup#{{secret:SETUP_TOKEN}}", expect to see "Set up Sentinel"
  - Type "kim" into "User name", type "{{secret:PASSWORD}}" into "Password", type "{{secret:PASSWORD}}" into "Type it again"
  - Click "Continue", expect to see "No projects yet"
  - No console errors
---
name: A requirement becomes a case, whose failure has a screenshot
login: sign-in
vars:
  requirement: |
    ## CART-1 The cart adds up [P0]
    - Open /shop/cart, expect to see "Total: 30"
    - Open /shop/cart, expect to see "2 items"
steps:
  - Open /, click "New project", type "Shop" into "Name", click "Create", expect to see "Four steps to the first run"

  - Click "Add requirements", click "Import requirements", click "Paste text"
  - Type "{{requirement}}" into "Document", click the "Import" button
  - Expect to see "Imported 1 requirement with 2 criteria", expect to see "Draft" in the row for "The cart adds up"
  - Click "Approve CART-1", expect to see "Approved" in the row for "The cart adds up"
  - Click "Generate cases CART-1", expect to see "2 of 2 criteria automated"

  - Click "Review the cases", expect to see "2 cases"
  - Click the "CART-1.1" link, expect to see "ASSERT_TEXT"
  - Click the "Approve" button, wait for the "Approve" button to disappear, go back
  - Expect to see "Approved" in the row for "CART-1.1", expect to see "Draft" in the row for "CART-1.2"

  - Click "Run approved", type "{{shop}}" into "Web URL", click "Add environment", click "Start run"
  - ASSERT_TEXT: {target: {role: group, name: Expected}, contains: "Total: 30", timeout: 1m}
  - ASSERT_TEXT: {target: {role: group, name: Observed}, contains: "Total: 25"}
  # An image that cannot be decoded gives way to a message. After a reload, "not to see" waits for the image's request.
  - The "Screenshot of the failure" image is visible
  - Refresh the page, the "Screenshot of the failure" image is visible
  - Expect not to see "The screenshot could not be loaded", the "Screenshot of the failure" image is visible
  - No console errors
---
name: A pasted OpenAPI document gives cases
login: sign-in
vars:
  openapi: |
    openapi: 3.0.3
    info: {title: Stock, version: 1.0.0}
    paths:
      /products:
        get:
          parameters: [{name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 50}}]
          responses: {200: {description: The products}, 400: {description: A bad limit}}
steps:
  - Open /, click "New project", type "Warehouse" into "Name", click "Create"
  - Click "start from OpenAPI", click "Import OpenAPI", click "Paste text"
  - Type "{{openapi}}" into "Document", click the "Import" button
  - Expect to see "to generate" in the row for "/products"
  - Click "Generate cases", expect to see "Cases generated", click "Review the cases"
  - Click the first "GET /products" link, expect to see "API_REQUEST", expect to see "ASSERT_STATUS"
  - No console errors
---
name: A case that is written by hand keeps its words in both views
login: sign-in
vars: {sentence: 'Open /shop/cart, expect to see "Order #007: paid"'}
steps:
  - Open /, click the "Warehouse" link, click the "Cases" link, click "New case"
  - Type "Paid orders" into "Name", type "{{sentence}}" into "Step 1", expect to see "UI_GOTO"
  - Press Enter, type "Click the first result" into "Step 2", expect to see "Manual check"
  - 'Click "Move up: Step 2", click "Text view", expect to see "{{sentence}}", click "Step list"'
  - Click the "Save" button, expect to see "It has not run yet", refresh the page
  - The value of "Step 1" should be "Click the first result", the value of "Step 2" should be "{{sentence}}"
  - No console errors
