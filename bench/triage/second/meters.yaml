# An XML service for smart meters, whose faults come in an envelope.
data:
  meters: [{id: M7, mode: eco, owner: ''}]
routes:
  GET /ws/ping: <pong/>
  GET /ws/meters/{id}: <% with one "meters" "id" .id %><meter><mode><% .mode %></mode><unit>kWh</unit><signal>good</signal></meter><% end %>
  POST /ws/meters/{id}/mode: <% mute (set (one "meters" "id" .id) "mode" .mode) %><ok/>
  POST /ws/meters/{id}/claim: |
    <% $m := one "meters" "id" .id %><% if $m.owner %><% status 423 %><fault>Locked by <% $m.owner %></fault>
    <% else %><% mute (set $m "owner" .owner) %><claimed/><% end %>
  POST /ws/meters/{id}/reboot: <% mute (set (one "meters" "id" .id) "booted" now) %><accepted/>
  GET /ws/meters/{id}/state: <state><% if lt (since (one "meters" "id" .id).booted) 10 %>starting<% else %>online<% end %></state>
cases:
  the service answers: [GET /ws/ping, The response contains "pong"]
  a meter reports in kWh: [GET /ws/meters/M7, The status should be 200, The response contains "<unit>kWh</unit>"]
  the signal is good: [GET /ws/meters/M7, The response contains "<signal>good</signal>"]
  set boost mode: ['POST /ws/meters/M7/mode?mode=boost', The status should be 200, GET /ws/meters/M7, The response contains "<mode>boost</mode>"]
  set night mode: ['POST /ws/meters/M7/mode?mode=night', The status should be 200]
  a fitter claims a meter: ['POST /ws/meters/M7/claim?owner=fitter', The status should be 200]
  an auditor claims a meter: ['POST /ws/meters/M7/claim?owner=auditor', The status should be 200]
  a meter comes back online: [POST /ws/meters/M7/reboot, Wait 0.5 seconds, GET /ws/meters/M7/state, The response contains "online"]
beside: [the service answers]
induce:
  - {cause: PRODUCT, fault: a wrong unit, fails: [a meter reports in kWh], edit: [kWh, Wh]}
  - {cause: PRODUCT, fault: a fault in an envelope, fails: [set boost mode, set night mode],
    edit: [<ok/>, '<% status 500 %><fault><code>Server</code><reason>Object reference not set to an instance of an object</reason></fault>']}
  - {cause: PRODUCT, fault: an operation is not implemented, fails: [a fitter claims a meter],
    edit: [<claimed/>, '<% status 501 %><fault>TODO</fault>']}
  - {cause: PRODUCT, fault: a reboot ends in an error, fails: [a meter comes back online], edit: [online, error]}
  - {cause: ENVIRONMENT, fault: a connection is dropped, fails: [set night mode], outage: {kind: hang-up, only: mode=night, for: 1ns}}
  - {cause: ENVIRONMENT, fault: the link stalls through the retry, fails: [a meter reports in kWh, set night mode], outage: {kind: stall, for: 14s}}
  - {cause: WAIT, fault: a fixed pause before a longer start, fails: [a meter comes back online], edit: [booted) 10, booted) 2000]}
  - {cause: DATA_RACE, fault: two cases claim one meter, fails: [an auditor claims a meter], beside: [a fitter claims a meter],
    order: [fitter, auditor]}
  - {cause: DATA_RACE, fault: two cases set one meter's mode, fails: [set boost mode], beside: [set night mode],
    order: [boost, night, GET /ws/meters/M7]}
  - {cause: FLAKY, fault: the signal varies, fails: [the signal is good], edit: [good, '<% if once %>fair<% else %>good<% end %>']}
