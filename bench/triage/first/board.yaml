# A single-page task board that draws itself from fetch.
data:
  cards:
    - {id: 1, title: Write the brief, lane: todo, points: 3}
    - {id: 2, title: Book the venue, lane: todo, points: 5}
    - {id: 3, title: Print badges, lane: done, points: 2}
routes:
  GET /{$}: |
    <!doctype html><title>Board</title><h1>Launch board</h1><p id="tip">Tip of the day - drag a card to move it</p>
    <div id="root">Loading…</div><p role="status" id="note"></p><script src="/app.js"></script>
  GET /app.js: |
    const call = async (method, url, body) => {
      const answer = await fetch(url, {method, headers: {'Content-Type': 'application/json'}, body: body && JSON.stringify(body)});
      if (!answer.ok) throw new Error(`${method} ${url} answered ${answer.status}`);
      return answer.json();
    };
    const act = (work, done) => work.then(draw).then(() => note.textContent = done, () => note.textContent = 'Something went wrong');
    async function draw() {
      const cards = await call('GET', '/api/cards');
      const lane = (key, name) => `<section id="${key}"><h2>${name}</h2><ul>${cards.filter(c => c.lane == key).map(c =>
        `<li>${c.title.trim()} <button onclick="act(call('PUT', '/api/cards/${c.id}', {lane: 'done'}), 'Card moved')">Finish</button>
          </li>`).join('')}</ul></section>`;
      root.innerHTML = `<label>New card <input id="fresh"></label>
        <button onclick="act(call('POST', '/api/cards', {title: fresh.value}), 'Card added')">Add card</button>
        ${lane('todo', 'To do')}${lane('done', 'Done')}<p id="points">${cards.reduce((sum, c) => sum + c.points, 0)} points</p>
        <button class="css-1x9fq2" onclick="burndown()">Burndown</button>`;
    }
    async function burndown() {
      note.textContent = 'Calculating…';
      note.textContent = (await call('GET', '/api/burndown')).days + ' days left';
    }
    draw();
  GET /help: <!doctype html><title>Help</title><h1>Keyboard shortcuts</h1>
  GET /api/cards: <% json (all "cards") %>
  POST /api/cards: <% status 201 %><% json (add "cards" "title" .title "lane" "todo" "points" 0) %>
  PUT /api/cards/{id}: <% json (set (one "cards" "id" .id) "lane" .lane) %>
  GET /api/burndown: '{"days": 4}'
cases:
  help opens: [Open /help, Expect to see "Keyboard shortcuts"]
  the board lists its cards: [Open /, Expect to see "Write the brief"]
  add a card:
    - Open /, type "Order lunch" into "New card", click "Add card"
    - Expect to see "Order lunch" under "To do"
  finish a card:
    - Open /
    - UI_CLICK: {target: {role: button, name: Finish, within: {role: listitem, has_text: Book the venue}}}
    - Expect to see "Book the venue" under "Done"
  points add up: [Open /, ASSERT_TEXT: {target: {css: '#points'}, equals: 10 points}]
  two cards are open: [Open /, ASSERT_COUNT: {target: {css: '#todo li'}, equals: 2}]
  burndown shows the days left: [Open /, UI_CLICK: {target: {css: .css-1x9fq2}}, Expect to see "4 days left"]
  burndown at a glance: [Open /, Click "Burndown", ASSERT_TEXT: {contains: 4 days left, timeout: 700ms}]
  the tip is shown: [Open /, Expect to see "drag a card to move it"]
  add a card by API: {timeout: 20s, steps: ['POST /api/cards with {"title": "Hire a band"}', The status should be 201]}
beside: [help opens]
induce:
  - {cause: PRODUCT, fault: the sum leaves out a card, fails: [points add up], edit: [cards.reduce, cards.slice(1).reduce]}
  - {cause: PRODUCT, fault: drawing throws, fails: [the board lists its cards, add a card], edit: [c.title.trim(), c.name.trim()]}
  - {cause: PRODUCT, fault: a move crashes the server, fails: [finish a card], edit: ['"cards" "id" .id', '"card" "id" .id']}
  - {cause: PRODUCT, fault: a move is not stored, fails: [finish a card], edit: ['"lane" .lane', '"line" .lane']}
  - cause: PRODUCT
    fault: a deadlock, now and then
    fails: [add a card]
    edit: [<% status 201 %>, '<% if once %><% status 500 %>{"error": "deadlock detected in CardRepository.insert"}<% else %><% status 201 %>',
      '"points" 0) %>', '"points" 0) %><% end %>']
  - {cause: PRODUCT, fault: the spinner never goes after an answer, fails: [burndown shows the days left],
    edit: ["note.textContent = (await", "note.textcontent = (await"]}
  - {cause: ENVIRONMENT, fault: the script is reset, fails: [the board lists its cards], outage: {kind: reset, only: /app.js, for: 1s}}
  - {cause: ENVIRONMENT, fault: a bad gateway during a write, fails: [add a card], outage: {kind: '502', at: POST /api/cards, for: 1s}}
  - {cause: WAIT, fault: a short timeout on a slow sum, fails: [burndown at a glance], beside: [burndown shows the days left],
    edit: ['{"days"', '<% delay 1100 %>{"days"']}
  - {cause: DATA_RACE, fault: another case adds a card, fails: [two cards are open], beside: [add a card by API],
    order: [POST /api/cards, GET /app.js]}
  - {cause: DATA_RACE, fault: an earlier case finished a card, fails: [two cards are open], beside: [finish a card], serial: true}
  - {cause: LOCATOR, fault: a generated class changed, fails: [burndown shows the days left], edit: [css-1x9fq2, css-8kd03m]}
  - {cause: LOCATOR, fault: a button is renamed, fails: [add a card], edit: ['>Add card<', '>Create card<']}
  - {cause: FLAKY, fault: the tip is drawn by lot, fails: [the tip is shown],
    edit: [drag a card to move it, '<% if once %>press N for a new card<% else %>drag a card to move it<% end %>']}
