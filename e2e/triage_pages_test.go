package e2e

import (
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"sentinel/internal/quality"
	"sentinel/internal/record"
	"sentinel/internal/triage"
)

// diagnosed checks that each case which did not simply pass has the cause that its first tag names, and returns the diagnoses by name.
func (p *project) diagnosed(printed string) map[string]quality.Diagnosis {
	p.Helper()
	run, err := record.Open(filepath.Join(p.dir, "out"))
	if err != nil {
		p.Fatalf("%v\n%s", err, printed)
	}
	diagnoses, byName := triage.Diagnose(run, nil), map[string]quality.Diagnosis{}
	for _, instance := range run.Results.Cases {
		got, want := diagnoses[instance.Instance], append(instance.Tags, "")[0]
		if byName[instance.Name] = got; string(got.Cause) != want {
			p.Errorf("%s (%s): want %q, got %+v", instance.Name, instance.Status, want, got)
		}
		for _, clue := range append(got.Evidence, quality.Clue{Text: got.Summary, Instance: 1}) {
			if got.Cause != "" && (clue.Text.EN == "" || clue.Text.ZH == "" || clue.Instance == 0 || strings.Contains(clue.Text.EN+clue.Text.ZH, "%!")) {
				p.Errorf("%s: a clue is incomplete: %+v", instance.Name, clue)
			}
		}
	}
	return byName
}

// firstThen answers the first request in one way, and all later ones in another.
func firstThen(first, then http.HandlerFunc) http.HandlerFunc {
	var asked atomic.Bool
	return func(w http.ResponseWriter, r *http.Request) {
		if asked.Swap(true) {
			then(w, r)
		} else {
			first(w, r)
		}
	}
}

func answering(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.WriteHeader(status)
		_, _ = fmt.Fprint(w, body)
	}
}

func dropping(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }

func hanging(_ http.ResponseWriter, r *http.Request) {
	_, _ = io.Copy(io.Discard, r.Body)
	<-r.Context().Done()
}

// showing is a page whose button shows what an address answers.
func showing(method, address string) string {
	return fmt.Sprintf(`<button onclick="fetch('%s', {method: '%s'}).then(r => r.ok ? r.text() : '')
		.then(t => out.textContent = t)">Go</button><p id=out>`,
		address, method)
}

func TestTriageTellsTheNetworkFromAnEndpointThatIsBroken(t *testing.T) {
	t.Parallel()
	fine := answering(200, "Done")
	var all []string
	p := newProject(t)
	for _, c := range []struct {
		name, method, cause string
		answer              func() http.HandlerFunc
	}{
		{"passing-502", "GET", "ENVIRONMENT", func() http.HandlerFunc { return firstThen(answering(502, ""), fine) }},
		{"passing-500", "GET", "PRODUCT", func() http.HandlerFunc { return firstThen(answering(500, ""), fine) }},
		{"always-503", "GET", "PRODUCT", func() http.HandlerFunc { return answering(503, "") }},
		{"always-drops", "GET", "PRODUCT", func() http.HandlerFunc { return dropping }},
		{"always-hangs", "GET", "PRODUCT", func() http.HandlerFunc { return hanging }},
		{"lost-write", "POST", "PRODUCT", func() http.HandlerFunc { return firstThen(answering(502, ""), fine) }},
	} {
		p.Handle("/page/"+c.name, c.answer())
		p.Handle("/api/"+c.name, c.answer())
		p.page("/"+c.name, showing(c.method, "/page/"+c.name))
		all = append(all,
			fmt.Sprintf(`name: page %s, tags: [%s], steps: [UI_GOTO: /%[1]s, UI_CLICK: Go, ASSERT_TEXT: {contains: Done, timeout: 1s}]`, c.name, c.cause),
			fmt.Sprintf(`name: api %s, tags: [%s], steps: [API_REQUEST: {url: %s /api/%[1]s, timeout: 1s}, ASSERT_STATUS: 200]`, c.name, c.cause, c.method))
	}
	p.write("a.case.yaml", cases(all...))
	p.env = []string{"SENTINEL_SECOND_LOOK=1s", "SENTINEL_WORKERS=6"}
	got := p.diagnosed(p.exits(1, "run . --out out --parallel"))
	if got["page passing-502"].Group != got["api passing-502"].Group || got["page always-503"].Group == got["api always-503"].Group {
		t.Errorf("one outage is one group, and two broken endpoints are two: %+v", got)
	}
	writes := 0
	for _, path := range p.asked {
		if strings.HasSuffix(path, "/lost-write") && path != "/lost-write" {
			writes++
		}
	}
	if writes != 2 {
		t.Errorf("two cases wrote once each, and the server got %d writes", writes)
	}
}

func TestTriageTellsTheCasesFaultsFromTheProducts(t *testing.T) {
	t.Parallel()
	click := func(name, cause, target string) string {
		return fmt.Sprintf(`name: %s, tags: [%s], steps: [UI_GOTO: /form, UI_CLICK: {target: %s, timeout: 200ms}, ASSERT_TEXT: Saved]`, name, cause,
			target)
	}
	p := newProject(t, "a.case.yaml", cases(
		click("renamed", "LOCATOR", "Sign in"), click("ambiguous", "LOCATOR", "Edit"), click("generated", "LOCATOR", `{css: "#pay-8f3a2c"}`),
		click("gone", "PRODUCT", "Sign out"), click("gone hook", "PRODUCT", `{css: "#ship-77ab01"}`), click("gone row", "PRODUCT", `{css: "#order-1002"}`),
		`name: late, tags: [WAIT], steps: [UI_GOTO: /late, UI_CLICK: Go, ASSERT_TEXT: {contains: Done, timeout: 300ms}]`,
		`name: eventual, tags: [WAIT], steps: [API_REQUEST: POST /ok/job, API_REQUEST: /job, ASSERT_BODY: {contains: done}]`,
		`name: throws, tags: [PRODUCT], steps: [UI_GOTO: /throws, UI_CLICK: Go, ASSERT_TEXT: {contains: Done, timeout: 200ms}]`,
		`name: noise, tags: [PRODUCT], steps: [UI_GOTO: /noise, ASSERT_TEXT: {contains: "Total: 30", timeout: 200ms}]`,
		`name: leftover, tags: [DATA_RACE], steps: [API_REQUEST: {url: POST /taken, json: {name: kim}}, ASSERT_STATUS: 201]`,
		`name: fresh, tags: [PRODUCT], steps: [API_REQUEST: {url: POST /taken, json: {name: "{{mock:uuid}}"}}, ASSERT_STATUS: 201]`,
		`name: no secret, tags: [CASE], steps: [API_REQUEST: "/ok/{{secret:ABSENT}}", ASSERT_STATUS: 200]`,
	))
	p.page("/form", `<button>Log in</button><p>Ann <button>Edit</button><p>Bo <button>Edit</button>
		<button id=pay-91bc07>Pay</button><p id=order-1001>One`)
	p.page("/throws", `<button onclick="missing.call()">Go</button>`)
	p.page("/noise", `Total: 20<script>fetch('/offers')</script>`)
	p.Handle("/offers", firstThen(answering(503, ""), answering(200, "")))
	p.Handle("/job", firstThen(answering(200, "queued"), answering(200, "done")))
	p.Handle("/taken", answering(409, "that name already exists"))
	// The answer comes once the step has given up, which the second look's control shows.
	gaveUp := make(chan struct{})
	release := sync.OnceFunc(func() { close(gaveUp) })
	p.HandleFunc("GET /late", func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.UserAgent(), "Sentinel") {
			release()
		}
		writePage(w, showing("POST", "/slow"))
	})
	p.HandleFunc("/slow", func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-gaveUp:
			writePage(w, "Done")
		case <-r.Context().Done():
		}
	})
	p.env = []string{"SENTINEL_SECOND_LOOK=1500ms", "SENTINEL_WORKERS=6"}
	p.diagnosed(p.exits(1, "run . --out out --parallel"))
}

func TestTriageOfPassesOnRetry(t *testing.T) {
	t.Parallel()
	p := newProject(t, "a.case.yaml", cases(
		`name: crash, tags: [PRODUCT], steps: [API_REQUEST: /crash, ASSERT_STATUS: 200]`,
		`name: figure, tags: [PRODUCT], steps: [API_REQUEST: /figure, ASSERT_BODY: {contains: "Total: 30"}]`,
		`name: gateway, tags: [ENVIRONMENT], steps: [API_REQUEST: POST /gateway, ASSERT_STATUS: 200]`,
		`name: tip, tags: [FLAKY], steps: [API_REQUEST: /tip, ASSERT_BODY: {contains: Drink water}]`,
	))
	p.Handle("/crash", firstThen(answering(500, ""), answering(200, "")))
	p.Handle("/figure", firstThen(answering(200, "Total: 20"), answering(200, "Total: 30")))
	p.Handle("/gateway", firstThen(answering(502, ""), answering(200, "")))
	p.Handle("/tip", firstThen(answering(200, "Take a walk"), answering(200, "Drink water")))
	p.diagnosed(p.exits(0, "run . --out out --retries 1"))
}

func TestSecondLookKeepsSecrets(t *testing.T) {
	t.Parallel()
	const secret = "k3y-Zq81-unseen"
	p := newProject(t, "a.case.yaml", cases(
		`name: a, steps: [UI_GOTO: "/shows?k={{secret:KEY}}", EXTRACT_VARIABLE: {name: v, target: {css: p}},
      UI_CLICK: {target: Absent, timeout: 200ms}, ASSERT_TEXT: x]`))
	p.page("/shows", fmt.Sprintf(`<p id=%s>Key %[1]s</p><button>Copy %[1]s</button><script>fetch('/code/503?k=%[1]s')</script>`, secret))
	p.env = []string{"SENTINEL_SECRET_KEY=" + secret, "SENTINEL_SECOND_LOOK=300ms"}
	printed := p.exits(1, "run . --out out")
	for _, fact := range []string{`"said":"Key `, `"buttons":["Copy `, `"hooks"`, `"was":"Key `} {
		if !strings.Contains(p.read("out/events.jsonl"), fact) {
			t.Errorf("the record lacks %s", fact)
		}
	}
	p.showsNowhere(printed, secret)
}
