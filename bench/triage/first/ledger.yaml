# A data table that loads by XMLHttpRequest, in a frame of an older portal.
data:
  entries:
    - {id: 1, payee: Northwind, amount: 120, state: Open}
    - {id: 2, payee: Contoso, amount: 75, state: Open}
    - {id: 3, payee: Fabrikam, amount: 310, state: Paid}
routes:
  GET /portal: |
    <!doctype html><title>Finance portal</title><h1>Accounts payable</h1><iframe id="ext-gen1042" src="/grid" width="900" height="450">
    </iframe><!-- survey -->
  GET /about: <!doctype html><title>About</title><p>Finance portal 7.2</p>
  GET /grid: |
    <!doctype html><label>Payee filter <input id="q"></label><button onclick="load()">Apply</button><button onclick="total()">Recalculate</button>
    <table><thead><tr><th>Payee</th><th>Amount</th><th>State</th><th></th></tr></thead><tbody id="rows"></tbody></table><p id="foot"></p>
    <p id="sum">-</p>
    <script>
    function xhr(method, url, then) {
      const x = new XMLHttpRequest();
      x.open(method, url);
      x.onload = () => x.status == 200 ? then(JSON.parse(x.responseText))
        : foot.textContent = 'Error ' + x.status + ' ' + x.responseText.slice(0, 60);
      x.onerror = () => foot.textContent = 'Request failed';
      x.send();
    }
    function load() {
      xhr('GET', '/entries.do?q=' + q.value, found => {
        rows.innerHTML = found.map(e => `<tr><td>${e.payee}</td><td>${e.amount.toFixed(2)}</td><td>${e.state}</td>
          <td><button onclick="xhr('POST', '/pay.do?id=${e.id}', () => { load(); sum.textContent = 'Payment made' })">Pay</button></td>
            </tr>`).join('');
        foot.textContent = found.length + ' entries';
      });
    }
    function total() { xhr('GET', '/total.do', t => sum.textContent = 'Outstanding ' + t.open); }
    load();
    </script>
  GET /entries.do: <% if .q %><% json (all "entries" "payee" .q) %><% else %><% json (all "entries") %><% end %>
  GET /total.do: '<% $sum := 0.0 %><% range all "entries" "state" "Open" %><% $sum = plus $sum .amount %><% end %>{"open": <% $sum %>}'
  POST /pay.do: |
    <% if one "entries" "id" .id "state" "Paid" %><% status 409 %>Already paid
    <% else %><% json (set (one "entries" "id" .id) "state" "Paid") %><% end %>
cases:
  the version is shown: [Open /about, Expect to see "Finance portal 7.2"]
  the grid loads: [Open /portal, Expect to see "3 entries"]
  filter by payee: [Open /portal, Expect to see "3 entries", Type "Contoso" into "Payee filter", Click "Apply", Expect to see "1 entries"]
  the first amount: [Open /portal, ASSERT_TEXT: {target: {frame: '#ext-gen1042', css: 'tbody tr:first-child td:nth-child(2)'}, equals: '120.00'}]
  pay an entry: [Open /portal?tab=pay, Click "Pay" in the row for "Northwind", Expect to see "Payment made"]
  the outstanding sum: [Open /portal?tab=sum, Click "Recalculate", Expect to see "Outstanding 195"]
  the sum agrees with the books:
    - Open /portal, click "Recalculate", wait 1 second
    - ASSERT_TEXT: {target: {frame: iframe, css: '#sum'}, equals: Outstanding 195, timeout: 300ms}
  pay by API: {timeout: 20s, steps: ['POST /pay.do?id=1&by=batch', The status should be 200]}
beside: [the version is shown]
induce:
  - {cause: PRODUCT, fault: the filter is ignored, fails: [filter by payee], edit: [<% if .q %>, <% if .query %>]}
  - {cause: PRODUCT, fault: amounts lose their cents, fails: [the first amount], edit: [toFixed(2), toFixed(0)]}
  - {cause: PRODUCT, fault: a warning is printed before the JSON, fails: [the grid loads, pay an entry],
    edit: [<% if .q %>, '<b>Notice</b> Undefined index page<% if .q %>']}
  - {cause: PRODUCT, fault: the frame has a wrong address, fails: [the grid loads], edit: [src="/grid", src="/grid2"]}
  - {cause: PRODUCT, fault: a null pointer now and then, fails: [the outstanding sum],
    edit: ['<% $sum := 0.0 %>',
      '<% if once %><% status 500 %>java.lang.NullPointerException at TotalAction.execute(TotalAction.java:88)<% end %><% $sum := 0.0 %>']}
  - {cause: PRODUCT, fault: paying is forbidden to everyone, fails: [pay an entry, pay by API],
    edit: ['<% json (set (one "entries" "id" .id) "state" "Paid") %>', '<% status 403 %>Forbidden']}
  - {cause: ENVIRONMENT, fault: an answer is cut short, fails: [the grid loads], outage: {kind: cut, only: /entries.do, for: 1s}}
  - {cause: ENVIRONMENT, fault: the frame meets a bad gateway, fails: [filter by payee], outage: {kind: '502', at: GET /grid, for: 1s}}
  - {cause: WAIT, fault: a fixed pause before a slow sum, fails: [the sum agrees with the books], edit: ['{"open"', '<% delay 2200 %>{"open"']}
  - {cause: DATA_RACE, fault: two cases pay one entry, fails: [pay an entry], beside: [pay by API], order: [by=batch, GET /portal?tab=pay]}
  - {cause: DATA_RACE, fault: an earlier case paid an entry, fails: [the outstanding sum], beside: [pay by API], serial: true}
  - {cause: LOCATOR, fault: the frame's generated ID changed, fails: [the first amount], edit: [ext-gen1042, ext-gen1187]}
  - {cause: LOCATOR, fault: a button is renamed, fails: [filter by payee], edit: ['>Apply<', '>Search<']}
  - {cause: FLAKY, fault: a survey is shown to some visitors, fails: [the outstanding sum],
    edit: [<!-- survey -->,
      '<% if once %><div role="dialog" style="position:fixed;inset:0;background:#fff9">How do you like the portal?</div><% end %>']}
