# A hotel's booking form, rendered on the server, with redirects.
data:
  rooms: [{id: 1, name: Garden room, rate: 80}, {id: 2, name: Tower suite, rate: 150}]
  bookings: [{id: 41, guest: Ines Moreau, room: Garden room, day: '2030-05-01', total: 160}]
routes:
  top: |
    <!doctype html><title>Harbour Hotel</title>
    <nav><a href="/rooms">Rooms</a> <a href="/book">Book a stay</a> <a href="/bookings">Reservations</a></nav>
  GET /rooms: |
    <% template "top" %><h1>Our rooms</h1><p class="offer">Featured this week - Garden room</p>
    <ul><% range all "rooms" %><li><a href="/rooms/<% .id %>"><% .name %></a></li><% end %></ul>
  GET /rooms/{id}: <% template "top" %><% with one "rooms" "id" .id %><h1><% .name %></h1><p>€<% .rate %> a night</p><% end %>
  GET /book: |
    <% template "top" %><h1>Your stay</h1><form method="post" action="/book">
    <label>Guest name <input name="guest"></label><label>Arrival <input name="day" type="date"></label>
    <label>Nights <input name="nights" id="field_2841" value="1"></label>
    <label>Room <select name="room"><% range all "rooms" %><option><% .name %></option><% end %></select></label>
    <button>Reserve</button></form>
  POST /book: |
    <% if not .guest %><% status 422 %><% template "top" %><p role="alert">Enter the guest's name</p>
    <% else if one "bookings" "room" .room "day" .day %><% status 409 %><% template "top" %>
    <p role="alert">That room is already booked for this date</p>
    <% else %><% $total := times .nights (one "rooms" "name" .room).rate %>
    <% redirect (print "/bookings/" (add "bookings" "guest" .guest "room" .room "day" .day "total" $total).id) %><% end %>
  GET /bookings: |
    <% template "top" %><h1>All reservations</h1><table><% range all "bookings" %><tr><td><% .guest %></td><td><% .room %></td>
    <td><form method="post" action="/bookings/<% .id %>/cancel"><button>Cancel</button></form></td></tr><% end %></table>
  GET /bookings/{id}: |
    <% template "top" %><% with one "bookings" "id" .id %><h1>Booking confirmed</h1><p><% .guest %>, total €<% .total %></p>
    <p id="mail">Sending your confirmation…</p><script>setTimeout(() => mail.textContent = 'Confirmation sent', 0)</script>
    <% else %><% status 404 %><h1>No such booking</h1><% end %>
  POST /bookings/{id}/cancel: <% drop "bookings" "id" .id %><% redirect "/bookings" %>
cases:
  rooms are listed: [Open /rooms, Expect to see "Tower suite"]
  the first room has its rate: [Open /rooms, UI_CLICK: {target: {css: 'ul li:nth-child(1) a'}}, Expect to see "€80 a night"]
  the featured room: [Open /rooms, ASSERT_TEXT: {target: {css: .offer}, contains: Garden room}]
  book two nights:
    - Open /book, type "Omar Haddad" into "Guest name", type "2030-06-10" into "Arrival"
    - UI_FILL: {target: {css: '#field_2841'}, value: 2}
    - Select "Tower suite" from "Room", click "Reserve"
    - I am redirected to /bookings
    - Expect to see "total €300"
  book the suite:
    - Open /book?from=offer, type "Lena Fischer" into "Guest name", type "2030-06-10" into "Arrival"
    - Select "Tower suite" from "Room", click "Reserve", expect to see "Booking confirmed"
  a name is required: [Open /book, Click "Reserve", Expect to see "Enter the guest's name"]
  a booking opens: [Open /bookings/41, Expect to see "Ines Moreau"]
  the confirmation is sent:
    - Open /bookings/41, wait 0.5 seconds
    - ASSERT_TEXT: {target: {css: '#mail'}, equals: Confirmation sent, timeout: 500ms}
  cancel a booking: [Open /bookings, Click "Cancel" in the row for "Ines Moreau", '"Ines Moreau" is not shown']
beside: [rooms are listed]
induce:
  - {cause: PRODUCT, fault: nights are added to the rate, fails: [book two nights], edit: [times .nights, plus .nights]}
  - {cause: PRODUCT, fault: a name is no longer required, fails: [a name is required], edit: [if not .guest, if false]}
  - {cause: PRODUCT, fault: the redirect has a wrong path, fails: [book the suite], edit: [(print "/bookings/", (print "/booking/"]}
  - {cause: PRODUCT, fault: the form has no button, fails: [book the suite, a name is required], edit: [<button>Reserve</button>, '']}
  - {cause: PRODUCT, fault: a page redirects to itself, fails: [a booking opens],
    edit: [<h1>Booking confirmed, '<% redirect "/bookings/41" %><h1>Booking confirmed']}
  - {cause: PRODUCT, fault: one handler always answers 503, fails: [cancel a booking],
    edit: ['<% drop "bookings" "id" .id %><% redirect "/bookings" %>', '<% status 503 %><h1>Service Unavailable</h1>']}
  - {cause: ENVIRONMENT, fault: a restart as the form is sent, fails: [book the suite], outage: {kind: restart, at: POST /book, for: 1500ms}}
  - {cause: ENVIRONMENT, fault: a deployment answers 503, fails: [a booking opens], outage: {kind: '503', at: GET /bookings/41, for: 1s}}
  - {cause: WAIT, fault: a fixed pause is too short, fails: [the confirmation is sent], edit: ["sent', 0)", "sent', 2500)"]}
  - {cause: DATA_RACE, fault: two cases book one room, fails: [book the suite], beside: [book two nights], order: [guest=Omar, GET /book?from=offer]}
  - {cause: DATA_RACE, fault: another case cancels the booking, fails: [a booking opens], beside: [cancel a booking],
    order: [/cancel, GET /bookings/41]}
  - {cause: LOCATOR, fault: a generated ID changed, fails: [book two nights], edit: [field_2841, field_3077]}
  - {cause: LOCATOR, fault: the list is reordered, fails: [the first room has its rate],
    edit: ['<ul><% range all "rooms"', '<ul><% range reversed (all "rooms")']}
  - {cause: FLAKY, fault: the featured room rotates, fails: [the featured room], beside: [a booking opens],
    edit: [week - Garden room, 'week - <% if once %>Tower suite<% else %>Garden room<% end %>']}
