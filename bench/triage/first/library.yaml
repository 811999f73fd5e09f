# A library's GraphQL-style endpoint: one path, and errors inside a 200.
data:
  books: [{id: 1, title: Dune, lent: false}, {id: 2, title: Emma, lent: false}]
routes:
  POST /graphql: |
    <% if has .query "lend" %><% $book := one "books" "id" .variables.id %>
      <% if $book.lent %>{"data": null, "errors": [{"message": "The book is already on loan", "extensions": {"code": "CONFLICT"}}]}
      <% else %>{"data": {"lend": <% json (set $book "lent" true) %>}}<% end %>
    <% else if has .query "reindex" %><% mute (add "indexes" "began" now) %>{"data": {"reindex": {"status": "PENDING"}}}
    <% else if has .query "index" %>{"data": {"index": {"status": "<% if lt (since (one "indexes").began) 20 %>IN_PROGRESS<% else %>READY<% end %>"}}}
    <% else if has .query "suggestion" %>{"data": {"suggestion": {"title": "Emma"}}}
    <% else if has .query "available" %>{"data": {"available": <% json (all "books" "lent" false) %>}}
    <% else %>{"data": {"version": "3.1"}}<% end %>
  GET /shelf: |
    <!doctype html><title>Shelf</title><h1>On the shelf</h1><main id="shelf" aria-busy="true"></main><script>
    const ask = (query, variables) => fetch('/graphql', {method: 'POST', headers: {'Content-Type': 'application/json'},
      body: JSON.stringify({query, variables})}).then(r => r.json());
    const borrow = id => ask('mutation { lend }', {id}).then(r => shelf.textContent = r.errors ? r.errors[0].message : 'Enjoy ' + r.data.lend.title);
    ask('{ available { id title } }').then(r => {
      shelf.innerHTML = r.data.available.map(b => `<div class="book"><a href="#" onclick="borrow(${b.id})">Borrow ${b.title}</a></div>`).join('');
      shelf.ariaBusy = false;
    });</script>
cases:
  the version: ['POST /graphql with {"query": "{ version }"}', $.data.version equals "3.1"]
  two books are available: ['POST /graphql with {"query": "{ available { id } }"}', The status should be 200, $.data.available has 2 items]
  lend a book: ['POST /graphql with {"query": "mutation Desk { lend }", "variables": {"id": 1}}', $.data.lend.lent equals true]
  a kiosk lends a book: ['POST /graphql with {"query": "mutation Kiosk { lend }", "variables": {"id": 1}}', $.data.lend.title equals "Dune"]
  a book is suggested: ['POST /graphql with {"query": "{ suggestion { title } }"}', $.data.suggestion.title equals "Emma"]
  the index is rebuilt:
    - 'POST /graphql with {"query": "mutation { reindex }"}'
    - Wait 0.2 seconds
    - 'POST /graphql with {"query": "{ index { status } }"}'
    - $.data.index.status equals "READY"
  borrow from the shelf: [Open /shelf, Click "Borrow Emma", Expect to see "Enjoy Emma"]
  the shelf has two books: [Open /shelf, ASSERT_COUNT: {target: {css: div.book}, equals: 2}]
beside: [the version]
induce:
  - {cause: PRODUCT, fault: a field is renamed, fails: [two books are available, the shelf has two books],
    edit: ['{"available"', '{"availableBooks"']}
  - {cause: PRODUCT, fault: a loan is not recorded, fails: [lend a book], edit: ['(set $book "lent" true)', $book]}
  - cause: PRODUCT
    fault: a resolver throws now and then
    fails: [a book is suggested]
    edit: ['{"data": {"suggestion": {"title": "Emma"}}}', '<% if once %>{"data": null, "errors": [{"message": "Cannot read properties of undefined",
      "extensions": {"code": "INTERNAL_SERVER_ERROR"}}]}<% else %>{"data": {"suggestion": {"title": "Emma"}}}<% end %>']
  - {cause: PRODUCT, fault: one resolver never answers, fails: [lend a book], beside: [the version, a book is suggested],
    edit: ['{"data": {"lend"', '<% delay 600000 %>{"data": {"lend"']}
  - {cause: PRODUCT, fault: a link does nothing, fails: [borrow from the shelf], edit: [' onclick="borrow(${b.id})"', '']}
  - {cause: ENVIRONMENT, fault: a gateway timeout, fails: [lend a book], outage: {kind: '504', at: lend, for: 1ns}}
  - {cause: ENVIRONMENT, fault: a restart, fails: [two books are available], outage: {kind: restart, at: available, for: 1s}}
  - {cause: WAIT, fault: a fixed pause before a longer rebuild, fails: [the index is rebuilt], edit: [began) 20, began) 5000]}
  - {cause: DATA_RACE, fault: two cases lend one book, fails: [a kiosk lends a book], beside: [lend a book], order: [Desk, Kiosk]}
  - {cause: LOCATOR, fault: a class is renamed, fails: [the shelf has two books], edit: [class="book", class="book-tile"]}
  - {cause: FLAKY, fault: the suggestion is drawn by lot, fails: [a book is suggested],
    edit: ['"Emma"', '"<% if once %>Dune<% else %>Emma<% end %>"']}
  - {cause: FLAKY, fault: some visitors get a sponsored tile, fails: [the shelf has two books],
    edit: [</main>, '</main><% if once %><div class="book">Staff pick</div><% end %>']}
