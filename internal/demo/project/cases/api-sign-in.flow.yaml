# Leaves the session's token in {{token}}, and its cookie with the current user.
name: api-sign-in
vars: {username: admin}
steps:
  - API_REQUEST:
      url: POST /api/login
      json: {username: "{{username}}", password: "{{secret:PASSWORD}}"}
  - ASSERT_STATUS: 200
  - EXTRACT_VARIABLE: {name: token, path: $.token, sensitive: true}
