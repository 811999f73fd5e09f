name: A customer orders and staff ship
priority: P0
tags: [smoke]
login: sign-in
steps:
  - UI_GOTO: /products?lang=en
  - UI_CLICK: {target: {role: button, name: Add to cart, within: {role: row, has_text: Camping Lantern}}}
  - ASSERT_TEXT: Camping Lantern is in your cart.
  - Click "Cart", click "Check out"
  - UI_FILL: {target: Recipient, value: Reception}
  - UI_FILL: {target: Phone, value: "{{mock:phone}}"}
  - UI_FILL: {target: Address, value: 5 Market Square}
  - UI_SELECT: {target: Region, value: East}
  - UI_CHECK: I accept the terms of sale
  - UI_CLICK: Place order
  - ASSERT_TEXT: Thank you for your order.
  - EXTRACT_VARIABLE: {name: order, target: {role: heading, level: 1}, pattern: 'Order (\d+)'}

  # A second person, with a page and cookies of their own.
  - AS_USER: staff
  - USE: {flow: sign-in, with: {username: staff}}
  - UI_GOTO: "/orders/{{order}}"
  - UI_CLICK: Ship order
  - ASSERT_TEXT: "Status: Shipped"

  # The API shares the page's cookies.
  - API_REQUEST: "/api/orders/{{order}}"
  - ASSERT_JSON_PATH: {path: $.status, equals: shipped}
cleanup:
  - USE: api-sign-in
  - API_REQUEST: "DELETE /api/orders/{{order}}"
  - ASSERT_STATUS: 204
---
name: The export holds the orders that were searched for
login: sign-in
steps:
  - UI_GOTO: /orders?lang=en&status=shipped
  - UI_FILL: {target: Number or recipient, value: Front Desk}
  - UI_CLICK: Search
  - ASSERT_TEXT: 1 found
  - UI_CLICK: Export CSV
  - ASSERT_DOWNLOAD: {name: orders.csv, contains: "1001,Front Desk,Shipped,166.00"}
  - ASSERT_NETWORK_NO_FAILURE: {}
