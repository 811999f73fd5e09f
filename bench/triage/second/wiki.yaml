# A wiki behind a sign-in, with sessions on the server and revisions of pages.
data:
  pages: [{id: Welcome, text: Start here, revision: 1}]
routes:
  top: <!doctype html><title>Team wiki</title><header><a href="/wiki/Welcome">Home</a></header>
  GET /signin: |
    <% template "top" %><form method="post" action="/signin"><label for="u">Login</label><input id="u" name="user">
    <input type="submit" value="Log in"></form><p>Did you know? Pages can be watched.</p>
  POST /signin: |
    <% $session := add "sessions" "user" .user %><% header "Set-Cookie" (print "sid=" $session.id "; Path=/") %><% redirect "/wiki/Welcome" %>
  POST /signout: <% drop "sessions" "user" (one "sessions" "id" .cookie_sid).user %><% redirect "/signin" %>
  GET /wiki/{id}: |
    <% if not (one "sessions" "id" .cookie_sid) %><% redirect "/signin?expired=1" %><% else %><% template "top" %><% with one "pages" "id" .id %>
    <h1><% .id %></h1><div id="content"><p><% .text %></p></div><a href="/edit/<% .id %>">Edit</a>
    <form method="post" action="/signout"><button>Sign out everywhere</button></form><% end %><% end %>
  GET /edit/{id}: |
    <% template "top" %><% with one "pages" "id" .id %><form method="post"><input type="hidden" name="revision" value="<% .revision %>">
    <label>Page text <textarea name="text"><% .text %></textarea></label><button id="keep">Publish</button></form><% end %>
    <script>keep.disabled = true; fetch('/spelling').then(() => keep.disabled = false)</script>
  GET /spelling: '{"words": 90000}'
  POST /edit/{id}: |
    <% $page := one "pages" "id" .id %><% template "top" %>
    <% if ne (num .revision) (num $page.revision) %><h1>Edit conflict</h1><p>Someone else changed this page while you were editing it.</p>
    <% else %><% mute (set $page "text" .text "revision" (plus .revision 1)) %><h1>Published</h1><p><% $page.text %></p><% end %>
cases:
  the sign-in page opens: [Open /signin, Expect to see "Did you know"]
  the hint is about watching: ['Open /signin?hint=1', Expect to see "Pages can be watched"]
  read the welcome page:
    - Open /signin, type "ana" into "Login", click "Log in"
    - ASSERT_TEXT: {target: {css: '#content > p'}, equals: Start here}
  come back to the wiki:
    setup: ['Open /signin, type "ana" into "Login", click "Log in"', Expect to see "Start here"]
    steps: ['Open /wiki/Welcome?again=1', Expect to see "Start here"]
  sign out:
    - Open /signin?then=out, type "ana" into "Login", click "Log in"
    - Click "Sign out everywhere", I am redirected to /signin
  edit a page:
    - Open /edit/Welcome?section=1, type "Fish & chips" into "Page text"
    - Click "Publish", expect to see "Published", expect to see "Fish & chips"
  a bot edits the page:
    timeout: 20s
    steps: [API_REQUEST: {url: POST /edit/Welcome, form: {revision: 1, text: Robot}}, The response contains "Published"]
beside: [the sign-in page opens]
induce:
  - {cause: PRODUCT, fault: the cookie has a wrong path, fails: [read the welcome page, come back to the wiki], edit: [Path=/", Path=/signin"]}
  - {cause: PRODUCT, fault: text is escaped twice, fails: [edit a page], edit: ['<p><% $page.text %>', '<p><% html (html $page.text) %>']}
  - {cause: PRODUCT, fault: the editor comes blank, fails: [edit a page],
    edit: ['<form method="post"><input type="hidden"', '<!-- <input type="hidden"']}
  - {cause: PRODUCT, fault: signing out crashes now and then, fails: [sign out],
    edit: ['<% redirect "/signin" %>',
      '<% if once %><% status 500 %><pre>Traceback (most recent call last) KeyError: ''sid''</pre><% else %><% redirect "/signin" %><% end %>']}
  - {cause: PRODUCT, fault: one slow query always ends in 504, fails: [edit a page], beside: [the sign-in page opens, sign out],
    edit: [<h1>Published</h1>, '<% delay 900 %><% status 504 %><h1>504 Gateway Time-out</h1><!--']}
  - {cause: PRODUCT, fault: the link to sign out is gone, fails: [sign out], edit: [<button>Sign out everywhere</button>, '']}
  - {cause: ENVIRONMENT, fault: a maintenance page, fails: [come back to the wiki],
    outage: {kind: 503 <h1>Back in a moment</h1><p>We are upgrading the wiki.</p>, at: POST /signin, for: 1s}}
  - {cause: ENVIRONMENT, fault: the page's connection is dropped, fails: [edit a page], outage: {kind: hang-up, at: GET /edit, for: 400ms}}
  - {cause: WAIT, fault: the button waits for a large dictionary, fails: [edit a page], edit: ['{"words"', '<% delay 3200 %>{"words"']}
  - {cause: DATA_RACE, fault: another case signs the user out, fails: [come back to the wiki], beside: [sign out],
    order: [GET /wiki/Welcome, 'GET /signin?then=out', POST /signout, again=1]}
  - {cause: DATA_RACE, fault: two cases edit one page, fails: [edit a page], beside: [a bot edits the page],
    order: [GET /edit, text=Robot, text=Fish]}
  - {cause: LOCATOR, fault: a wrapper is added, fails: [read the welcome page], edit: ['<p><% .text %></p>', '<section><p><% .text %></p></section>']}
  - {cause: LOCATOR, fault: a submit button is renamed, fails: [sign out, read the welcome page], edit: [value="Log in", value="Sign in"]}
  - {cause: FLAKY, fault: the hint is drawn by lot, fails: [the hint is about watching], beside: [edit a page],
    edit: [Pages can be watched., '<% if once %>Drafts are kept for a week.<% else %>Pages can be watched.<% end %>']}
