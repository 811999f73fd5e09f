<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="Sentinel" tests="9" failures="2" errors="3" time="15.520">
  <testsuite name="cases/login.case.yaml" tests="2" failures="1" errors="0" time="5.240" skipped="0" timestamp="2027-01-02T09:30:00">
    <testcase name="登录后看到工作台" classname="cases.login" time="5.120">
      <failure type="LOCATOR" message="“登录” is covered by another element; found: button “登录” (one match, visible, enabled); covered: by dialog “隐私政策”"><![CDATA[FAIL [locator/covered] “登录” is covered by another element
  登录后看到工作台
  cases/login.case.yaml:9:15, step 4 of 6, on /login

  9 |   - UI_CLICK: 登录
    |               ^^^^ no click was delivered within 5s

  found     button “登录” (one match, visible, enabled)
  covered   by dialog “隐私政策”
  attempts  0.0s       button disabled
            0.4s-5.0s  covered by that dialog (12 times)

  try       close the dialog first, e.g. - UI_CLICK: 同意
  evidence  runs/42/evidence/case-1-step-4-594314184a46.png
  rerun     sentinel run cases/login.case.yaml --case 登录后看到工作台 --seed 7 --env staging
]]></failure>
      <system-out><![CDATA[[[ATTACHMENT|runs/42/evidence/case-1-step-4-594314184a46.png]]
]]></system-out>
    </testcase>
    <testcase name="A customer&#39;s session is kept" classname="cases.login" time="0.120">
      <system-out><![CDATA[[[ATTACHMENT|runs/42/evidence/case-2-step-3-1aa7af2e6fc3.png]]
]]></system-out>
    </testcase>
  </testsuite>
  <testsuite name="cases/orders.case.yaml" tests="3" failures="1" errors="0" time="5.200" skipped="1" timestamp="2027-01-02T09:30:05">
    <testcase name="An order&#39;s total (row 1)" classname="cases.orders" time="0.120"></testcase>
    <testcase name="An order&#39;s total (row 2)" classname="cases.orders" time="5.080">
      <failure type="ASSERTION" message="the value is 19.90, not 39.8"><![CDATA[FAIL [assertion/mismatch] the value is 19.90, not 39.8
  An order's total (row 2)
  cases/orders.case.yaml:7:94, step 2 of 3

  7 | …-2.10, ORDER-2.2], timeout: 10s, path: $.total, equals: "{{total|number}}"} # the total includes tax and delivery
    |                                                          ^^^^^^^^^^^^^^^^^^

  data      total="39.8"
  cleanup   did not succeed, so test data may be left behind: DELETE /api/orders/18 did not answer within 5s

  evidence  runs/42/evidence/exchange.jsonl:2
  curl      curl -i https://shop.test/api/orders -H 'Authorization: Bearer ***' -H 'Content-Type: application/json' --data-raw '{"sku":"K-1","quantity":2}'
  rerun     sentinel run cases/orders.case.yaml --case 'An order'\''s total' --row 2 --seed 7 --env staging
]]></failure>
    </testcase>
    <testcase name="Refunds" classname="cases.orders" time="0.000">
      <skipped type="SKIPPED" message="refunds are not released yet"></skipped>
    </testcase>
  </testsuite>
  <testsuite name="cases/search.case.yaml" tests="1" failures="0" errors="0" time="0.080" skipped="0" timestamp="2027-01-02T09:30:15">
    <testcase name="Search finds a product" classname="cases.search" time="0.080">
      <system-out><![CDATA[Attempt 1:
FAIL [timeout/load] /login did not load within 5s
  Search finds a product
  cases/search.case.yaml:1, step 1 of 2

  evidence  runs/42/evidence/case-5-step-1-594314184a46.png
  rerun     sentinel run cases/search.case.yaml --case 'Search finds a product' --seed 7 --env staging

[[ATTACHMENT|runs/42/evidence/case-5-step-1-594314184a46.png]]
]]></system-out>
    </testcase>
  </testsuite>
  <testsuite name="cases/stock.case.yaml" tests="3" failures="0" errors="3" time="0.000" skipped="0" timestamp="2027-01-02T09:30:15">
    <testcase name="Stock is listed" classname="cases.stock" time="0.000">
      <error type="BLOCKED/DATA" message="the secret STOCK_KEY is not set"><![CDATA[BLOCKED [data/secret] the secret STOCK_KEY is not set
  Stock is listed
  cases/stock.case.yaml:1

  try    set SENTINEL_SECRET_STOCK_KEY
  rerun  sentinel run cases/stock.case.yaml --case 'Stock is listed' --seed 7 --env staging
]]></error>
    </testcase>
    <testcase name="Stock is counted" classname="cases.stock" time="0.000">
      <error type="BLOCKED/DATA" message="the secret STOCK_KEY is not set"><![CDATA[BLOCKED [data/secret] the secret STOCK_KEY is not set
  Stock is counted
  cases/stock.case.yaml:1

  try    set SENTINEL_SECRET_STOCK_KEY
  rerun  sentinel run cases/stock.case.yaml --case 'Stock is counted' --seed 7 --env staging
]]></error>
    </testcase>
    <testcase name="Stock is reserved" classname="cases.stock" time="0.000">
      <error type="BLOCKED/DATA" message="the secret STOCK_KEY is not set"><![CDATA[BLOCKED [data/secret] the secret STOCK_KEY is not set
  Stock is reserved
  cases/stock.case.yaml:1

  try    set SENTINEL_SECRET_STOCK_KEY
  rerun  sentinel run cases/stock.case.yaml --case 'Stock is reserved' --seed 7 --env staging
]]></error>
    </testcase>
  </testsuite>
</testsuites>
