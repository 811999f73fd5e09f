# A REST API that transcodes videos in background jobs.
data:
  presets: [{id: 1, name: mobile, height: 480}, {id: 2, name: hd, height: 1080}]
routes:
  GET /v1/health: '{"ok": true, "node": "a"}'
  GET /v1/presets: '{"items": <% json (all "presets") %>}'
  GET /v1/presets/{id}: '<% with one "presets" "id" .id %><% json . %><% else %><% status 404 %>{"error": "no such preset"}<% end %>'
  POST /v1/presets: |
    <% if not .height %><% status 400 %>{"error": "height is required"}
    <% else if one "presets" "name" .name %><% status 409 %>{"error": "name is taken"}
    <% else %><% status 201 %><% json (add "presets" "name" .name "height" .height) %><% end %>
  PATCH /v1/presets/{id}: <% json (set (one "presets" "id" .id) "height" .height) %>
  DELETE /v1/presets/{id}: <% drop "presets" "id" .id %><% status 204 %>
  POST /v1/jobs: '<% status 202 %>{"id": <% (add "jobs" "began" now).id %>, "state": "queued"}'
  GET /v1/jobs/{id}: |
    <% $age := since (one "jobs" "id" .id).began %><% if lt $age 50 %>{"state": "running", "elapsed_ms": <% $age %>}
    <% else %>{"state": "done", "output": "clip.mp4"}<% end %>
cases:
  the service is healthy: [GET /v1/health, $.ok equals true]
  node a answers: [GET /v1/health?verbose=1, The status should be 200, $.node equals "a"]
  presets are listed: [GET /v1/presets, The status should be 200, $.items has 2 items]
  mobile comes first: [GET /v1/presets, '$.items[0].name equals "mobile"']
  presets come quickly: [GET /v1/presets, Response time is under 800 ms]
  read a preset: [GET /v1/presets/2, The status should be 200, $.height equals 1080]
  create a preset: ['POST /v1/presets with {"name": "square", "height": 600}', The status should be 201, $.name equals "square"]
  a height is required: ['POST /v1/presets with {"name": "flat"}', The status should be 400]
  lower a preset: ['PATCH /v1/presets/1 with {"height": 360}', GET /v1/presets/1, $.height equals 360]
  raise a preset: ['PATCH /v1/presets/1 with {"height": 720}', $.height equals 720]
  delete a preset: [DELETE /v1/presets/2, The status should be 204]
  a job is done after a moment: [POST /v1/jobs, Save $.id as job, Wait 0.3 seconds, 'GET /v1/jobs/{{job}}', $.state equals "done"]
  a job ends:
    - POST /v1/jobs
    - Save $.id as job
    - API_REQUEST: {url: '/v1/jobs/{{job}}', until: [ASSERT_JSON_PATH: {path: $.state, not_equals: running}]}
    - $.state equals "done"
beside: [the service is healthy]
induce:
  - {cause: PRODUCT, fault: validation is gone, fails: [a height is required], edit: [if not .height, if false]}
  - {cause: PRODUCT, fault: a wrong status, fails: [create a preset], edit: [status 201, status 200]}
  - {cause: PRODUCT, fault: an update is lost, fails: [lower a preset], edit: ['(set (one "presets" "id" .id) "height" .height)', '.']}
  - {cause: PRODUCT, fault: jobs fail, fails: [a job ends], edit: ['"done", "output": "clip.mp4"', '"failed", "error": "codec not found"']}
  - {cause: PRODUCT, fault: a list has become slow, fails: [presets come quickly], edit: ['{"items"', '<% delay 1200 %>{"items"']}
  - {cause: PRODUCT, fault: a panic now and then, fails: [delete a preset],
    edit: [<% status 204 %>, '<% if once %><% status 500 %>{"error": "panic: concurrent map writes"}<% else %><% status 204 %><% end %>']}
  - {cause: PRODUCT, fault: one operation always answers 502, fails: [read a preset], beside: [presets are listed],
    edit: ['<% json . %>', '<% status 502 %>{"error": "cannot parse the encoder''s reply"}']}
  - {cause: ENVIRONMENT, fault: a connection is reset, fails: [create a preset], outage: {kind: reset, at: POST /v1/presets, for: 1ns}}
  - {cause: ENVIRONMENT, fault: the gateway has no upstream, fails: [presets are listed, read a preset],
    outage: {kind: 503 no healthy upstream, for: 3s}}
  - {cause: ENVIRONMENT, fault: the network stalls, fails: [read a preset], outage: {kind: stall, at: /v1/presets/2, for: 2500ms}}
  - {cause: WAIT, fault: a fixed pause before a longer job, fails: [a job is done after a moment], beside: [a job ends], edit: [$age 50, $age 1200]}
  - {cause: WAIT, fault: polling gives up before the job ends, fails: [a job ends], edit: [$age 50, $age 3500]}
  - {cause: DATA_RACE, fault: two cases change one preset, fails: [lower a preset], beside: [raise a preset],
    order: ['360', '720', GET /v1/presets/1]}
  - {cause: DATA_RACE, fault: another case deletes the preset, fails: [read a preset], beside: [delete a preset], order: [DELETE, GET /v1/presets/2]}
  - {cause: DATA_RACE, fault: the last run's preset is still there, fails: [create a preset],
    leftover: {presets: [{id: 9, name: square, height: 600}]}}
  - {cause: FLAKY, fault: the list has no fixed order, fails: [mobile comes first],
    edit: ['<% json (all "presets") %>', '<% if once %><% json (reversed (all "presets")) %><% else %><% json (all "presets") %><% end %>']}
  - {cause: FLAKY, fault: either node may answer, fails: [node a answers], beside: [read a preset],
    edit: ['"a"', '"<% if once %>b<% else %>a<% end %>"']}
