steps:
  - API_REQUEST: {url: POST /echo, body: hello}
  - ASSERT_STATUS: 200
