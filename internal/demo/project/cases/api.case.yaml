name: An admin creates, changes and deletes a product
priority: P1
tags: [api]
vars: {title: "Sample {{mock:uuid}}"}
setup:
  - USE: api-sign-in
steps:
  - API_REQUEST:
      url: POST /api/products
      json: {name: "{{title}}", category: desk, price_cents: 1500}
  - EXTRACT_VARIABLE: {name: id, path: $.id}
  - ASSERT_STATUS: 201
  - API_REQUEST:
      url: "PUT /api/products/{{id}}"
      json: {name: "{{title}}", category: desk, price_cents: 1800}
  - ASSERT_JSON_PATH: {path: $.price_cents, equals: 1800}
  - API_REQUEST: "DELETE /api/products/{{id}}"
  - ASSERT_STATUS: 204
  - API_REQUEST: "/api/products/{{id}}"
  - ASSERT_STATUS: 404
cleanup:
  - API_REQUEST: "DELETE /api/products/{{id}}"
  - ASSERT_STATUS: [204, 404]
---
name: Products are listed by category
tags: [api, smoke]
steps:
  - API_REQUEST: {url: /api/products, query: {category: outdoor, per_page: 5}}
  - ASSERT_STATUS: 200
  - ASSERT_JSON_PATH: {path: $.items, length: 5}
  - ASSERT_JSON_PATH: {path: "$.items[*].category", each: {equals: outdoor}}
  - ASSERT_JSON_SCHEMA:
      schema:
        required: [items]
        properties:
          items: {items: {required: [id, price_cents], properties: {price_cents: {type: integer}}}}
---
name: A token stops working after signing out
priority: P0
tags: [api]
setup:
  - USE: {flow: api-sign-in, with: {username: customer}}
steps:
  - API_REQUEST: {url: /api/me, auth: {bearer: "{{token}}"}}
  - ASSERT_JSON_PATH: {path: $.role, equals: customer}
  - POST /api/logout returns 204
  - API_REQUEST: {url: /api/me, auth: {bearer: "{{token}}"}}
  - ASSERT_STATUS: 401
