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
  - API_REQUEST: "/api/products/{{id}}"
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
  - API_REQUEST: {url: DELETE /api/orders/1, auth: none}
  - ASSERT_STATUS: 401
---
name: A product may have a long Chinese name and the highest price
tags: [api]
setup:
  - USE: api-sign-in
steps:
  - API_REQUEST:
      url: POST /api/products
      json: {name: 景德镇手工青花瓷功夫茶具十二件礼盒套装（限量版）🍵, category: kitchen, price_cents: 1000000}
  - EXTRACT_VARIABLE: {name: id, path: $.id}
  - ASSERT_STATUS: 201
cleanup:
  - API_REQUEST: "DELETE /api/products/{{id}}"
---
name: Products and orders with one fault are refused
tags: [api]
setup:
  - USE: api-sign-in
steps:
  - API_REQUEST: {url: POST /api/products, json: {name: Kettle, category: kitchen, price_cents: 1500, sold_out: maybe}}
  - ASSERT_STATUS: 400
  - API_REQUEST: {url: POST /api/products, json: {name: Kettle, category: kitchen, price_cents: 1500, colour: red}}
  - ASSERT_STATUS: 400
  - API_REQUEST:
      url: POST /api/orders
      json: {recipient: Reception, phone: "5550100", address: 5 Market Square, region: moon}
  - ASSERT_STATUS: 422
  - ASSERT_JSON_SCHEMA: {schema: {required: [code, fields], properties: {fields: {required: [region, delivery, items]}}}}
---
name: Odd searches and IDs get plain answers
tags: [api]
setup:
  - USE: api-sign-in
steps:
  - API_REQUEST: {url: /api/products, query: {q: chef's}}
  - ASSERT_STATUS: 200
  - API_REQUEST: {url: /api/orders, query: {q: nobody}}
  - ASSERT_JSON_PATH: {path: $.items, equals: []}
  - GET /api/products?per_page=51 returns 400
  - GET /api/products/2147483648 returns 404
  - GET /api/orders/1 returns 404
  - API_REQUEST: /api/orders/1001
  - ASSERT_HEADER: {name: Content-Type, equals: application/json}
