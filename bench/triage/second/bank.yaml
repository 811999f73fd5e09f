# A payments API with versions, idempotency keys and a statement that lags behind.
data:
  accounts: [{id: A1, balance: 500, version: 1, label: Main}]
routes:
  GET /status: '{"state": "up"}'
  GET /accounts/{id}: <% with one "accounts" "id" .id %><% header "ETag" (print "v" .version) %><% json . %><% end %>
  PUT /accounts/{id}: |
    <% $a := one "accounts" "id" .id %><% if ne (num .version) (num $a.version) %>
    <% status 412 %>{"title": "Precondition Failed", "detail": "stale version"}
    <% else %><% json (set $a "label" .label "version" (plus .version 1)) %><% end %>
  POST /transfers: |
    <% $a := one "accounts" %><% if gt (num .amount) (num $a.balance) %><% status 422 %>{"title": "Insufficient funds"}
    <% else if one "transfers" "reference" .reference %><% status 400 %>{"title": "Duplicate reference"}
    <% else %><% mute (set $a "balance" (plus $a.balance (times .amount -1))) %><% status 201 %>
    <% json (add "transfers" "reference" .reference "amount" .amount "at" now) %><% end %>
  GET /transfers/{id}/receipt: |
    <% if lt (since (one "transfers" "id" .id).at) 0 %><% status 202 %><% header "Retry-After" "2" %>{"detail": "The receipt is being prepared"}
    <% else %>{"signed": true}<% end %>
  GET /rates: '{"pair": "EURUSD", "rate": 1.08, "quote": "ab12cd"}'
cases:
  the bank is up: [GET /status, $.state equals "up"]
  an account has its shape:
    - GET /accounts/A1
    - ASSERT_JSON_SCHEMA: {schema: {required: [id, balance], properties: {balance: {type: number}}}}
    - The "ETag" header exists
  a transfer lowers the balance:
    - 'POST /transfers with {"reference": "{{mock:uuid}}", "amount": 100}'
    - The status should be 201
    - GET /accounts/A1?after=transfer
    - $.balance equals 400
  pay the rent: ['POST /transfers with {"reference": "RENT-1", "amount": 250}', The status should be 201]
  an overdraft is refused: ['POST /transfers with {"reference": "{{mock:uuid}}", "amount": 900}', The status should be 422]
  a receipt is signed:
    setup: ['POST /transfers with {"reference": "{{mock:uuid}}", "amount": 1}', Save $.id as transfer]
    steps: ['GET /transfers/{{transfer}}/receipt', The status should be 200, $.signed equals true]
  rename the account:
    [GET /accounts/A1, Save $.version as v, 'PUT /accounts/A1 with {"label": "Household", "version": {{v}}}', The status should be 200]
  an adviser renames the account: ['PUT /accounts/A1 with {"label": "Savings", "version": 1}', The status should be 200]
  the rate is near par: [GET /rates, ASSERT_JSON_PATH: {path: $.rate, lt: 1.1}]
  a quote starts with a letter: [GET /rates, ASSERT_JSON_PATH: {path: $.quote, matches: '^[a-z]'}]
  the pair is named: [API_REQUEST: {url: /rates, timeout: 500ms}, $.pair equals "EURUSD"]
beside: [the bank is up]
induce:
  - {cause: PRODUCT, fault: a transfer is charged twice, fails: [a transfer lowers the balance], edit: [.amount -1, .amount -2]}
  - {cause: PRODUCT, fault: a header is gone, fails: [an account has its shape], edit: ['"ETag"', '"X-Version"']}
  - {cause: PRODUCT, fault: overdrafts are let through, fails: [an overdraft is refused], edit: [gt (num .amount), gt (num .sum)]}
  - {cause: PRODUCT, fault: every update is stale, fails: [rename the account], edit: [if ne (num .version), if eq (num .version)]}
  - {cause: PRODUCT, fault: the answer is broken JSON, fails: [the rate is near par], edit: ['1.08,', '1,08,']}
  - {cause: PRODUCT, fault: an exception is answered with 503, fails: [a receipt is signed], beside: [the bank is up, pay the rent],
    edit: ['{"signed": true}', '<% status 503 %>{"detail": "IllegalStateException: signer already closed at ReceiptService.sign"}']}
  - {cause: PRODUCT, fault: a crash now and then, fails: [the rate is near par],
    edit: ['{"pair"', '<% if once %><% index (all "quotes") 0 %><% end %>{"pair"']}
  - {cause: ENVIRONMENT, fault: an answer is cut short, fails: [an account has its shape], outage: {kind: cut, only: /accounts, for: 1ns}}
  - {cause: ENVIRONMENT, fault: a sidecar loses its upstream, fails: [a receipt is signed],
    outage: {kind: 503 upstream connect error or disconnect/reset before headers, only: POST /transfers, for: 1ns}}
  - {cause: ENVIRONMENT, fault: a restart in the middle of a case, fails: [rename the account], outage: {kind: restart, at: PUT, for: 2s}}
  - {cause: WAIT, fault: the receipt is asked for at once, fails: [a receipt is signed], edit: [.at) 0, .at) 1500]}
  - {cause: WAIT, fault: a request's own timeout is too short, fails: [the pair is named], beside: [the rate is near par],
    edit: ['{"pair"', '<% delay 900 %>{"pair"']}
  - {cause: DATA_RACE, fault: another case spends from the account, fails: [a transfer lowers the balance], beside: [pay the rent],
    order: ['100}', RENT-1, after=transfer]}
  - {cause: DATA_RACE, fault: two cases rename one account, fails: [rename the account], beside: [an adviser renames the account],
    order: [GET /accounts/A1, Savings, Household]}
  - {cause: DATA_RACE, fault: the last run used the reference, fails: [pay the rent], leftover: {transfers: [{id: 5, reference: RENT-1}]}}
  - {cause: FLAKY, fault: the rate moves, fails: [the rate is near par], edit: ['1.08', '<% if once %>1.1003<% else %>1.0994<% end %>']}
  - {cause: FLAKY, fault: a random token may start with a digit, fails: [a quote starts with a letter],
    edit: [ab12cd, '<% if once %>7<% else %>k<% end %><% random %>']}
