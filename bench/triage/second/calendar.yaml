# A calendar with a hash router, a modal dialog and optimistic updates.
data:
  events: [{id: 1, name: Stand-up, day: Mon}, {id: 2, name: Retro, day: Fri}]
  prefs: [{clock: 24}]
routes:
  GET /cal: |
    <!doctype html><title>Calendar</title><link rel="stylesheet" href="/cal.css"><nav>
    <a href="#/week">Week</a> <a href="#/settings">Settings</a></nav>
    <main id="view"></main><dialog id="editor"><input placeholder="Event name" id="what"><button id="ok">Create</button></dialog>
    <output id="said"></output>
    <script src="/vendor.js"></script><script src="/cal.js"></script>
  GET /cal.css: 'main { padding: 1em } .veil { position: fixed; inset: 0; background: #fff8 }'
  GET /vendor.js: |
    window.http = (method, url, body) => fetch(url, {method, headers: {'Content-Type': 'application/json'}, body: body && JSON.stringify(body)})
      .then(r => { if (!r.ok) throw new Error('Request failed with status code ' + r.status); return r.json(); });
  GET /cal.js: |
    const views = {
      async week() {
        const [events, prefs] = await Promise.all([http('GET', '/rest/events'), http('GET', '/rest/prefs')]);
        view.innerHTML = `<h1>This week</h1><p>Day starts at ${prefs.clock == 24 ? '08.00' : '8 am'}</p>
          <button onclick="editor.showModal()">New event</button>`
          + events.map(e => `<div class="event"><span>${e.day} ${e.name}</span>
            <button aria-label="Delete ${e.name}" onclick="erase(${e.id})">×</button></div>`).join('');
      },
      async settings() {
        view.innerHTML = `<h1>Preferences</h1><button onclick="http('PUT', '/rest/prefs', {clock: 12})
          .then(() => said.value = 'Clock changed')">Use 12 hours</button>`;
      },
    };
    const route = () => views[location.hash.slice(2) || 'week']();
    const erase = id => confirm('Delete it?') && http('DELETE', '/rest/events/' + id).then(route).then(() => said.value = 'Event deleted');
    ok.onclick = async () => {
      editor.close();
      const veil = document.body.appendChild(Object.assign(document.createElement('div'), {className: 'veil'}));
      try { await http('POST', '/rest/events', {name: what.value}); await route(); } catch { said.value = 'Offline. Your change was undone'; }
      setTimeout(() => veil.remove(), 0);
    };
    onhashchange = route; route();
  GET /rest/events: <% json (all "events") %>
  POST /rest/events: <% json (add "events" "name" .name "day" "Wed") %>
  DELETE /rest/events/{id}: <% drop "events" "id" .id %>{}
  GET /rest/prefs: <% json (one "prefs") %>
  PUT /rest/prefs: <% json (set (one "prefs") "clock" .clock) %>
cases:
  preferences are served: [GET /rest/prefs?check=1, The status should be 200]
  the week is shown: ['Open /cal?w=1', Expect to see "Mon Stand-up", Expect to see "Fri Retro"]
  the day starts at eight: ['Open /cal?w=2', Expect to see "Day starts at 08.00"]
  the first event is the stand-up: [Open /cal, ASSERT_TEXT: {target: {css: .event, nth: 1}, contains: Stand-up}]
  create an event:
    - Open /cal, click "New event"
    - UI_FILL: {target: {placeholder: Event name}, value: Demo}
    - Click "Create", expect to see "Wed Demo"
  create and go on to the settings:
    - Open /cal, click "New event", type "Lunch" into "Event name", click "Create"
    - UI_CLICK: {target: {role: link, name: Settings}}
    - Expect to see "Preferences"
  delete an event: [Open /cal, UI_DIALOG: accept, Click "Delete Retro", Expect to see "Event deleted"]
  switch to 12 hours:
    - Open /cal, expect to see "This week"
    - UI_CLICK: {target: {role: link, name: Settings}}
    - Click "Use 12 hours", expect to see "Clock changed"
beside: [preferences are served]
induce:
  - {cause: PRODUCT, fault: the last event is dropped, fails: [the week is shown], edit: [events.map, 'events.slice(0, -1).map']}
  - {cause: PRODUCT, fault: a script is left out of the build, fails: [the week is shown, delete an event],
    edit: [src="/vendor.js", src="/vendor.3f9a.js"]}
  - {cause: PRODUCT, fault: a wrong method is shown as being offline, fails: [create an event], edit: ["http('POST'", "http('PATCH'"]}
  - {cause: PRODUCT, fault: the veil is never lifted, fails: [create and go on to the settings], edit: [veil.remove(), veil.remove]}
  - {cause: PRODUCT, fault: the dialog does not open, fails: [create an event], edit: [editor.showModal(), editor.focus()]}
  - {cause: PRODUCT, fault: a null answer now and then, fails: [the day starts at eight], beside: [],
    edit: ['<% json (one "prefs") %>', '<% if once %>null<% else %><% json (one "prefs") %><% end %>']}
  - {cause: ENVIRONMENT, fault: a script is cut short, fails: [the week is shown], outage: {kind: cut, only: /vendor.js, for: 1ns}}
  - {cause: ENVIRONMENT, fault: the edge cannot reach the origin, fails: [delete an event],
    outage: {kind: '522 error code: 522', at: DELETE, for: 1s}}
  - {cause: ENVIRONMENT, fault: a restart under an open page, fails: [create an event], outage: {kind: restart, at: POST /rest/events, for: 1200ms}}
  - {cause: WAIT, fault: the veil fades slowly, fails: [create and go on to the settings], edit: ['remove(), 0)', 'remove(), 3000)']}
  - {cause: DATA_RACE, fault: another case changes a shared setting, fails: [the day starts at eight], beside: [switch to 12 hours],
    order: [PUT, 'GET /cal?w=2']}
  - {cause: DATA_RACE, fault: an earlier case deleted the event, fails: [the week is shown], beside: [delete an event], serial: true}
  - {cause: LOCATOR, fault: a placeholder is reworded, fails: [create an event], edit: [Event name, Event title]}
  - {cause: LOCATOR, fault: a link has become a tab, fails: [switch to 12 hours], edit: ['<a href="#/settings"', '<a role="tab" href="#/settings"']}
  - {cause: FLAKY, fault: events come in any order, fails: [the first event is the stand-up],
    edit: [events.map, 'events<% if once %>.reverse()<% end %>.map']}
