# A support inbox that polls for messages.
data:
  messages:
    - {id: 1, subject: Invoice question, body: Was I charged twice, read: false}
    - {id: 2, subject: Broken link, body: The guide gives a 404, read: false}
routes:
  GET /inbox: |
    <!doctype html><title>Inbox</title><h1>Support inbox</h1><p>Unread <b data-testid="unread" id="unread"></b></p><ul id="list"></ul>
    <article id="pane"></article><button onclick="send()">Send test message</button> <span id="state"></span><!-- extras -->
    <script>
    const ask = (url, method) => fetch(url, {method}).then(r => r.ok ? r.json() : Promise.reject(new Error('HTTP ' + r.status)));
    let shown;
    async function poll() {
      const messages = await ask('/mail/messages');
      unread.textContent = messages.filter(m => !m.read).length;
      const html = messages.map(m => `<li><a href="#" onclick="show(${m.id})">${m.subject}</a></li>`).join('');
      if (html != shown) list.innerHTML = shown = html;
    }
    async function show(id) {
      try {
        const message = await ask(`/mail/messages/${id}/open`, 'POST');
        pane.innerHTML = `<p>${message.body}</p><button onclick="ask('/mail/messages/${id}', 'DELETE')
          .then(() => pane.textContent = 'Archived')">Archive</button>`;
      } catch (error) { pane.textContent = 'Could not open the message'; }
    }
    async function send() {
      state.textContent = 'Delivering…';
      await ask('/mail/messages', 'POST');
      setTimeout(() => state.textContent = 'Delivered', 10);
    }
    poll(); setInterval(poll, 900);
    </script>
  GET /mail/messages: <% json (all "messages") %>
  POST /mail/messages: <% json (add "messages" "subject" "Test message 1" "read" true) %>
  POST /mail/messages/{id}/open: |
    <% with one "messages" "id" .id %><% json (set . "read" true) %><% else %><% status 404 %>{"error": "gone"}<% end %>
  DELETE /mail/messages/{id}: <% drop "messages" "id" .id %>{}
  GET /mail/quota: '{"used": 12}'
cases:
  the quota is reported: [GET /mail/quota, $.used equals 12]
  two messages are unread: [Open /inbox?view=unread, ASSERT_TEXT: {target: {testid: unread}, equals: '2'}]
  read a message: [Open /inbox, Click "Invoice question", Expect to see "Was I charged twice"]
  the newest is on top: [Open /inbox, ASSERT_TEXT: {target: {role: listitem, nth: 1}, contains: Invoice question}]
  archive a message: [Open /inbox?folder=all, Click "Broken link", Click "Archive", Expect to see "Archived"]
  the report of a broken link is there: [Open /inbox?q=link, Expect to see "Broken link"]
  a test message is delivered: [Open /inbox, Click "Send test message", Expect to see "Delivered"]
  the inbox is free of errors: [Open /inbox, Expect to see "Invoice question", No console errors]
beside: [the quota is reported]
induce:
  - {cause: PRODUCT, fault: the badge counts the read ones, fails: [two messages are unread], edit: ['!m.read', m.read]}
  - {cause: PRODUCT, fault: the body is read from a wrong field, fails: [read a message], edit: [message.body, message.text]}
  - {cause: PRODUCT, fault: the button is left disabled, fails: [archive a message], edit: ['<button onclick="ask', '<button disabled onclick="ask']}
  - {cause: PRODUCT, fault: an exception on some loads, fails: [the inbox is free of errors],
    edit: [<!-- extras -->, '<% if once %><script>window.session.user.id</script><% end %>']}
  - {cause: PRODUCT, fault: the page calls a path that is gone, fails: [read a message, archive a message], edit: ['${id}/open', '${id}/view']}
  - {cause: PRODUCT, fault: sending never answers, fails: [a test message is delivered], beside: [read a message],
    edit: ['<% json (add', '<% delay 600000 %><% json (add']}
  - {cause: ENVIRONMENT, fault: the network stalls, fails: [read a message], outage: {kind: stall, at: /open, for: 2600ms}}
  - {cause: ENVIRONMENT, fault: the mail service times out at the gateway, fails: [two messages are unread, the newest is on top],
    outage: {kind: '504', only: /mail/messages, for: 4500ms}}
  - {cause: WAIT, fault: delivery takes longer than a step waits, fails: [a test message is delivered],
    edit: ["'Delivered', 10)", "'Delivered', 2900)"]}
  - {cause: DATA_RACE, fault: another case reads a message, fails: [two messages are unread], beside: [read a message],
    order: [/open, GET /inbox?view=unread]}
  - {cause: DATA_RACE, fault: another case archives the message, fails: [the report of a broken link is there], beside: [archive a message],
    order: [DELETE /mail, GET /inbox?q=link]}
  - {cause: LOCATOR, fault: a test ID is renamed, fails: [two messages are unread], edit: [testid="unread", testid="unread-count"]}
  - {cause: LOCATOR, fault: a button is shown twice, fails: [a test message is delivered],
    edit: [<!-- extras -->, '<footer><button onclick="send()">Send test message</button></footer>']}
  - {cause: FLAKY, fault: messages of one minute come in any order, fails: [the newest is on top],
    edit: ['messages.map(', 'messages<% if once %>.reverse()<% end %>.map(']}
