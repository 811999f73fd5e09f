# A reporting page with a debounced search, a progress bar and a download.
data:
  views: [{id: 1, name: Monthly}]
routes:
  GET /reports: |
    <!doctype html><title>Reports</title><h1>Sales reports</h1><label>Find a city <input id="city" type="search"></label>
    <ul role="listbox" id="found"></ul>
    <section><h2>Export</h2><button data-testid="btn-export" onclick="build()">Build export</button><div id="out"></div></section>
    <section><h2>Views</h2><label>View name <input id="named"></label><button onclick="keep()">Save</button><p id="kept"></p></section><!-- more -->
    <p>Sample size <b id="sample">1000</b></p><script>
    let timer;
    city.oninput = () => {
      clearTimeout(timer);
      timer = setTimeout(async () => {
        const cities = await (await fetch('/cities?starts=' + city.value)).json();
        found.innerHTML = cities.map(c => `<li role="option" onclick="found.outerHTML = '<p>Sales in ${c}</p>'">${c}</li>`).join('');
      }, 50);
    };
    async function build() {
      const {id} = await (await fetch('/exports', {method: 'POST'})).json();
      for (;;) {
        const job = await (await fetch('/exports/' + id)).json();
        if (job.done) return out.innerHTML = '<a href="/sales.csv" download>Download the file</a>';
        out.innerHTML = `<progress value="${job.elapsed}" max="3000"></progress> ${job.elapsed} rows so far`;
        await new Promise(later => setTimeout(later, 300));
      }
    }
    const keep = async () => kept.textContent = await (await fetch('/views?name=' + named.value, {method: 'POST'})).text();
    </script>
  GET /cities: '["Lisbon", "Lima"]'
  POST /exports: <% json (add "exports" "began" now) %>
  GET /exports/{id}: '<% $age := since (one "exports" "id" .id).began %>{"done": <% ge $age 0 %>, "elapsed": <% $age %>}'
  GET /sales.csv: <% header "Content-Disposition" "attachment; filename=sales.csv" %>city,total Lisbon,420
  POST /views: |
    <% if one "views" "name" .name %><% status 422 %>Name has already been taken<% else %><% mute (add "views" "name" .name) %>View saved<% end %>
cases:
  cities are served: ['GET /cities?starts=all', The status should be 200]
  pick a city: [Open /reports, Type "Li" into "Find a city", Click "Lisbon", Expect to see "Sales in Lisbon"]
  export the sales:
    - Open /reports
    - UI_CLICK: {target: {testid: btn-export}}
    - Click "Download the file"
    - ASSERT_DOWNLOAD: {name: sales.csv, contains: 'Lisbon,420'}
  save a view: [Open /reports, Type "Weekly" into "View name", Click "Save", Expect to see "View saved"]
  the sample is large: [Open /reports, ASSERT_TEXT: {target: {css: '#sample'}, gte: 990}]
  nothing fails to load: [Open /reports, Expect to see "Sales reports", No failed requests]
beside: [cities are served]
induce:
  - {cause: PRODUCT, fault: the file has a wrong sum, fails: [export the sales], edit: ['Lisbon,420', 'Lisbon,42']}
  - {cause: PRODUCT, fault: the link to the file is dead, fails: [export the sales], edit: [href="/sales.csv", href="/files/sales.csv"]}
  - {cause: PRODUCT, fault: the search finds nothing, fails: [pick a city], edit: ['["Lisbon", "Lima"]', '[]']}
  - {cause: PRODUCT, fault: an image is missing, fails: [nothing fails to load], edit: [<!-- more -->, <img src="/logo.png">]}
  - {cause: PRODUCT, fault: the field is read-only, fails: [save a view], edit: [id="named", id="named" readonly]}
  - {cause: PRODUCT, fault: the page stops polling on an exception, fails: [export the sales], edit: [job.done, job.result.done]}
  - {cause: ENVIRONMENT, fault: a poll is reset, fails: [export the sales], outage: {kind: reset, at: GET /exports/, for: 1s}}
  - {cause: ENVIRONMENT, fault: the search meets a gateway timeout, fails: [pick a city],
    outage: {kind: 504 upstream request timeout, only: starts=Li, for: 1s}}
  - {cause: WAIT, fault: the export takes longer than a step waits, fails: [export the sales], edit: [ge $age 0, ge $age 3000]}
  - {cause: WAIT, fault: the search is debounced for long, fails: [pick a city], edit: ['}, 50)', '}, 2800)']}
  - {cause: DATA_RACE, fault: the last run's view is still there, fails: [save a view], leftover: {views: [{id: 2, name: Weekly}]}}
  - {cause: LOCATOR, fault: a second form has the same field, fails: [save a view],
    edit: [<!-- more -->, '<section><h2>Schedule</h2><label>View name <input></label></section>']}
  - {cause: LOCATOR, fault: test IDs follow a new scheme, fails: [export the sales], edit: [btn-export, export-button]}
  - {cause: FLAKY, fault: the sample's size varies, fails: [the sample is large], edit: ['>1000<', '><% if once %>987<% else %>1004<% end %><']}
  - {cause: FLAKY, fault: a tour is offered to some visitors, fails: [save a view],
    edit: [<!-- more -->, '<% if once %><dialog id="tour">Take the tour?</dialog><script>tour.showModal()</script><% end %>']}
