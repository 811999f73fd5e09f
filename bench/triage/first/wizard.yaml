# An insurance quote in three steps, made of web components with shadow roots.
data:
  drafts: [{id: 1, age: 30}]
routes:
  GET /quote: <!doctype html><title>Quote</title><h1>Travel cover</h1><quote-wizard></quote-wizard><script type="module" src="/wizard.js"></script>
  GET /terms: <!doctype html><title>Terms</title><h1>Policy terms</h1>
  GET /wizard.js: |
    const post = (url, body) => fetch(url, {method: 'POST', headers: {'Content-Type': 'application/json'}, body: JSON.stringify(body)})
      .then(r => r.json());
    customElements.define('quote-wizard', class extends HTMLElement {
      connectedCallback() { this.root = this.attachShadow({mode: 'open'}); this.traveller(); }
      show(html, next) { this.root.innerHTML = html; const button = this.root.querySelector('button'); if (button) button.onclick = next; }
      field(name) { return this.root.querySelector(`[name=${name}]`); }
      traveller() {
        this.show(`<h2>Who is travelling?</h2><label>Age <input name="age"></label><p></p><button>Next</button>`, () => {
          this.age = Number(this.field('age').value);
          if (this.age < 18) this.root.querySelector('p').textContent = 'Travellers must be 18 or over'; else this.cover();
        });
      }
      cover() {
        this.show(`<h2>Your cover</h2><label><input type="checkbox" name="ski"> Winter sports</label>
          <label>Region <select name="region"><option>Europe</option><option>Worldwide</option></select></label>
            <button>Get price</button>`, async () => {
          const choice = {age: this.age, ski: this.field('ski').checked, region: this.field('region').value};
          this.show('<div role="progressbar" aria-busy="true">Asking the insurers…</div>');
          const quote = await post('/rates', choice);
          this.show(`<h2>Your price is £${quote.price}</h2><p>Underwritten by ${quote.insurer}</p><button>Buy now</button>`,
            async () => this.show(`<h2>${(await post('/policies', {passport: 'X100'})).message}</h2>`));
        });
      }
    });
  POST /rates: '{"price": <% if .ski %>55<% else %>40<% end %>, "insurer": "Alpha Mutual"}'
  POST /policies: |
    <% if one "policies" "passport" .passport %><% status 409 %>{"message": "A policy for this passport already exists"}
    <% else %><% mute (add "policies" "passport" .passport) %>{"message": "You are covered"}<% end %>
cases:
  the terms open: [Open /terms, Expect to see "Policy terms"]
  an adult of 18 may go on: [Open /quote, Type "18" into "Age", Click "Next", Expect to see "Your cover"]
  a minor is refused: [Open /quote, Type "16" into "Age", Click "Next", Expect to see "must be 18 or over"]
  winter sports cost more: [Open /quote, Type "30" into "Age", Click "Next", Check "Winter sports", Click "Get price", Expect to see "£55"]
  a worldwide quote:
    - Open /quote, type "30" into "Age", click "Next", select "Worldwide" from "Region", click "Get price"
    - Expect to see "Underwritten by Alpha Mutual"
  buy a policy: [Open /quote, Type "30" into "Age", Click "Next", Click "Get price", Click "Buy now", Expect to see "You are covered"]
  a patient quote: {timeout: 10s, steps: ['POST /rates with {"age": 30}', $.price equals 40]}
beside: [the terms open]
induce:
  - {cause: PRODUCT, fault: the age limit is off by one, fails: [an adult of 18 may go on], edit: [age < 18, age <= 18]}
  - {cause: PRODUCT, fault: an option is not sent, fails: [winter sports cost more], edit: ["ski: this.field", "skiing: this.field"]}
  - {cause: PRODUCT, fault: a choice is missing, fails: [a worldwide quote], edit: [<option>Worldwide</option>, '']}
  - {cause: PRODUCT, fault: the module does not parse, fails: [a minor is refused, buy a policy], edit: ['cover() {', 'cover( {']}
  - {cause: PRODUCT, fault: an exception leaves the spinner on, fails: [winter sports cost more], edit: ['${quote.price}', '${quote.total.gross}']}
  - {cause: PRODUCT, fault: the page's own policy blocks its requests, fails: [buy a policy],
    edit: [<title>Quote, '<% header "Content-Security-Policy" "connect-src blob:" %><title>Quote']}
  - {cause: ENVIRONMENT, fault: connections are dropped, fails: [winter sports cost more], outage: {kind: hang-up, at: POST /rates, for: 1s}}
  - {cause: ENVIRONMENT, fault: the asset host is down, fails: [a minor is refused], outage: {kind: '503', only: /wizard.js, for: 1s}}
  - {cause: WAIT, fault: insurers take three seconds, fails: [a worldwide quote, buy a policy], beside: [a patient quote],
    edit: ['{"price"', '<% delay 2900 %>{"price"']}
  - {cause: DATA_RACE, fault: the last run's policy is still there, fails: [buy a policy], leftover: {policies: [{passport: X100}]}}
  - {cause: LOCATOR, fault: a button is renamed, fails: [a minor is refused, an adult of 18 may go on], edit: ['>Next<', '>Continue<']}
  - {cause: FLAKY, fault: equal offers are picked by lot, fails: [a worldwide quote],
    edit: [Alpha Mutual, '<% if once %>Beta Assurance<% else %>Alpha Mutual<% end %>']}
