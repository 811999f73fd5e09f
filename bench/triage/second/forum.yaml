# A forum that swaps fragments of HTML into the page, and loads more on demand.
data:
  posts: [{id: 1, text: Best tent for rain, likes: 3}, {id: 2, text: Boots or trainers, likes: 0}]
routes:
  post: |
    <article id="post-<% .id %>"><h3><% .text %></h3><span><% .likes %> likes</span>
    <button data-to="/like/<% .id %>" data-into="#post-<% .id %>">Like</button></article>
  GET /forum: |
    <!doctype html><title>Trail forum</title><h1>Latest topics</h1><% range all "posts" %><% template "post" . %><% end %>
    <div id="more"><button class="Feed_more__a81Xz" data-to="/older" data-into="#more">Show older</button></div>
    <div id="reply"><label>Your topic <input id="draft"></label><button data-to="/topics" data-into="#reply">Post</button></div>
    <aside>Online now - <b>marta</b></aside><script>
    onclick = async ({target}) => {
      if (!target.dataset.to) return;
      const into = document.querySelector(target.dataset.into), text = window.draft?.value ?? '';
      into.innerHTML = '<div class="skeleton" style="height:2em;background:#eee"></div>';
      const answer = await fetch(target.dataset.to, {method: 'POST', body: new URLSearchParams({text})});
      if (answer.ok) into.outerHTML = await answer.text(); else console.error('Response status error code ' + answer.status);
    };</script>
  GET /rules: <!doctype html><title>Rules</title><h1>Be kind</h1>
  POST /like/{id}: <% $p := one "posts" "id" .id %><% template "post" (set $p "likes" (plus $p.likes 1)) %>
  POST /older: <article><h3>Stove advice</h3></article>
  POST /topics: <% template "post" (add "posts" "text" .text "likes" 0) %>
  DELETE /topics: <% drop "posts" %>{}
cases:
  the rules open: [Open /rules, Expect to see "Be kind"]
  like a topic: ['Open /forum?sort=new', Click "Like" under "Best tent for rain", Expect to see "4 likes"]
  like the top topic: ['Open /forum?sort=top', Click the first "Like" button, Expect to see "4 likes"]
  show older topics: [Open /forum, UI_CLICK: {target: {css: .Feed_more__a81Xz}}, Expect to see "Stove advice"]
  post a topic: [Open /forum, Type "Maps on paper" into "Your topic", Click "Post", Expect to see "Maps on paper"]
  two topics are listed: ['Open /forum?page=1', ASSERT_COUNT: {target: {role: article}, equals: 2}]
  a member is online: [Open /forum, Expect to see "marta"]
  a post by API is accepted:
    timeout: 20s
    steps: [API_REQUEST: {url: POST /topics, form: {text: Hello}}, The status should be 200]
    cleanup: [DELETE /topics]
beside: [the rules open]
induce:
  - {cause: PRODUCT, fault: a like counts twice, fails: [like a topic], edit: [likes 1), likes 2)]}
  - {cause: PRODUCT, fault: the fragment comes empty, fails: [show older topics], edit: [<article><h3>Stove advice</h3></article>, ' ']}
  - {cause: PRODUCT, fault: the form lacks its CSRF token, fails: [post a topic],
    edit: ['<% template "post" (add "posts" "text" .text "likes" 0) %>', '<% status 419 %>Page Expired']}
  - {cause: PRODUCT, fault: topics are listed twice, fails: [two topics are listed],
    edit: ['<div id="more">', '<% range all "posts" %><% template "post" . %><% end %><div id="more">']}
  - {cause: PRODUCT, fault: a style hides the button, fails: [post a topic], edit: [<h1>, '<style>#reply button { display: none }</style><h1>']}
  - {cause: PRODUCT, fault: a lock is never released, fails: [like a topic], beside: [show older topics],
    edit: ['<% $p := one', '<% delay 600000 %><% $p := one']}
  - {cause: ENVIRONMENT, fault: a fragment meets a bad gateway, fails: [show older topics], outage: {kind: '502', at: /older, for: 1ns}}
  - {cause: ENVIRONMENT, fault: all connections are reset for a while, fails: [like a topic, post a topic], outage: {kind: reset, for: 5s}}
  - {cause: WAIT, fault: older topics come from a slow archive, fails: [show older topics],
    edit: [<article><h3>Stove, <% delay 2700 %><article><h3>Stove]}
  - {cause: DATA_RACE, fault: two cases like one topic, fails: [like a topic], beside: [like the top topic], order: [/like/1, sort=new]}
  - {cause: DATA_RACE, fault: another case's cleanup removes all topics, fails: [two topics are listed], beside: [a post by API is accepted],
    order: [DELETE /topics, page=1]}
  - {cause: LOCATOR, fault: a CSS module's hash changed, fails: [show older topics], edit: [a81Xz, Qp03k]}
  - {cause: LOCATOR, fault: a button has become an icon, fails: [post a topic], edit: ['>Post<', ' aria-label="Submit topic">➤<']}
  - {cause: FLAKY, fault: the member who is shown varies, fails: [a member is online], edit: [marta, '<% if once %>joao<% else %>marta<% end %>']}
