package e2e

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
)

const passes = "API_REQUEST: /code/200, ASSERT_STATUS: 200"

func TestInstancesEndAsTheirPartsDid(t *testing.T) {
	p := newProject(t, "rows.csv", "n\nr1\nr2\n", "sentinel.yaml", "cleanup_timeout: 3s",
		"outer.flow.yaml", `{name: outer, steps: [USE: {flow: inner, with: {b: "{{a}}b"}}]}`,
		"inner.flow.yaml", `{name: inner, steps: [API_REQUEST: "/ok/{{b}}"]}`,
		"slow.case.yaml", cases(`name: slow cleanup, tags: [FAILED, TIMEOUT, FAILED], steps: [`+passes+`], cleanup: [UI_WAIT: 10m, API_REQUEST: /ok/no]`),
		"a.case.yaml", cases(
			`name: setup, tags: [BLOCKED, ASSERTION, DONE], setup: [API_REQUEST: /code/500, ASSERT_STATUS: 200], steps: [API_REQUEST: /ok/no], cleanup: [API_REQUEST: /ok/1]`,
			`name: cleanup, tags: [FAILED, DATA, FAILED], steps: [`+passes+`], cleanup: [API_REQUEST: "/{{none}}", API_REQUEST: /ok/2]`,
			`name: first cause, tags: [FAILED, AUTH, FAILED], steps: [API_REQUEST: /code/403, ASSERT_STATUS: 200], cleanup: [API_REQUEST: "/{{none}}"]`,
			`name: finish, steps: [`+passes+`, FINISH_OBJECTIVE: done, API_REQUEST: /ok/no]`,
			`name: finish early, tags: [BLOCKED, POLICY], steps: [FINISH_OBJECTIVE: done, `+passes+`]`,
			`name: manual, tags: [BLOCKED], steps: [`+passes+`, MANUAL_CHECK: look, API_REQUEST: /ok/no]`,
			`name: nobody there, tags: [BLOCKED], steps: [REQUEST_HUMAN: help, `+passes+`]`,
			`name: skip, tags: [SKIPPED], skip: later, steps: [API_REQUEST: /ok/no]`,
			`name: writes, tags: [SKIPPED], generated: true, writes: true, steps: [API_REQUEST: /ok/no]`,
			`name: rows, data: rows.csv, steps: [USE: {flow: outer, with: {a: "{{n}}"}}, ASSERT_STATUS: 200]`,
			`name: until, steps: [API_REQUEST: {url: /job, until: [ASSERT_JSON_PATH: {path: $.ids, length: 2}]}, PROBE_API: {url: /job, path: "$.ids[*]", name: id},
 API_REQUEST: "/ok/{{id}}", ASSERT_STATUS: 200]`,
			`name: never, tags: [FAILED, AUTH], steps: [API_REQUEST: /private, ASSERT_BODY: {contains: Orders}]`,
			`name: secret, tags: [BLOCKED, DATA], steps: [API_REQUEST: /ok/no, API_REQUEST: "/{{secret:ABSENT}}"]`,
			`name: browser, tags: [BLOCKED, SYSTEM], steps: [API_REQUEST: /ok/no, ASSERT_TEXT: Fine]`))
	var polls atomic.Int32
	p.HandleFunc("/job", func(w http.ResponseWriter, _ *http.Request) {
		if polls.Add(1) > 2 {
			writePage(w, `{"ids": [null, 7]}`)
		}
	})
	p.Handle("/private", http.RedirectHandler("/login", http.StatusFound))
	p.env = []string{"SENTINEL_BROWSER=no-such-browser"}
	p.run(1, "")
	p.sent("/ok/", "1 2 r1b r2b 7")
	p.exits(0, "run . --case rows --row 2", "1 passed")
	p.exits(3, "run . --tag SKIPPED")
	p.exits(2, "run . --case rows --case rowz", "rowz")
	p.exits(2, "run . --out rows.csv/out", "folder")
}

func TestRetryIsARecovery(t *testing.T) {
	p := newProject(t, "a.case.yaml", cases(`name: a, tags: [PASSED_WITH_RECOVERY], steps: [API_REQUEST: /flaky, ASSERT_STATUS: 200], cleanup: [API_REQUEST: /ok/c]`))
	var calls atomic.Int32
	p.HandleFunc("/flaky", func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(map[bool]int{true: 500, false: 200}[calls.Add(1) == 1])
	})
	p.run(0, "--retries 3")
	p.sent("/ok/", "c c")
}

func TestRerunCommandRepeatsTheCase(t *testing.T) {
	p := newProject(t, "t/flows/f.flow.yaml", `{name: f, steps: [API_REQUEST: "/ok/{{v}}{{mock:uuid}}"]}`,
		"t/a/a.case.yaml", cases(`name: other, steps: [`+passes+`]`, `name: failing, steps: [USE: f, ASSERT_STATUS: 201]`))
	rerun := regexp.MustCompile(`sentinel (run .*)`).FindStringSubmatch(p.exits(1, "run ./t --var v=x"))
	p.exits(1, rerun[1], "1 failed")
	p.mu.Lock()
	first := strings.TrimPrefix(p.asked[1], "/ok/")
	p.mu.Unlock()
	p.sent("/ok/", first+" "+first)
}

func TestParallelCasesOverlapUnlessLocked(t *testing.T) {
	meet := `name: %s, steps: [API_REQUEST: /meet, ASSERT_STATUS: 200]`
	locked := `name: %s, locks: [%q], steps: [API_REQUEST: /ok/in, UI_WAIT: 100ms, API_REQUEST: /ok/out, ASSERT_STATUS: 200]`
	p := newProject(t, "meet.case.yaml", cases(fmt.Sprintf(meet, "a"), fmt.Sprintf(meet, "b")))
	p.write("lock.case.yaml", cases(fmt.Sprintf(locked, "c", p.dir), fmt.Sprintf(locked, "d", p.dir)))
	met := make(chan bool)
	p.HandleFunc("/meet", func(_ http.ResponseWriter, r *http.Request) {
		select {
		case met <- true:
		case <-met:
		case <-r.Context().Done():
		}
	})
	p.exits(0, "run meet.case.yaml --parallel")
	other := p.command("run", "lock.case.yaml")
	other.Env = append(other.Env, "TMPDIR="+t.TempDir())
	p.must(other.Start())
	p.exits(0, "run lock.case.yaml --parallel")
	p.must(other.Wait())
	p.sent("/ok/", "in out in out in out in out")
}

func TestCookiesAreSharedBothWays(t *testing.T) {
	p := newProject(t, "a.case.yaml", cases(`name: a, steps: [API_REQUEST: /set, UI_GOTO: /cookies, ASSERT_TEXT: 'a={"k":"中 文"}', ASSERT_TEXT: 'b="q"', ASSERT_TEXT: s=1, ASSERT_TEXT: d=1,
 API_REQUEST: /cookies, ASSERT_BODY: {contains: "page=x,y"}, ASSERT_BODY: {contains: s=1}, ASSERT_BODY: {contains: 'a={"k":"中 文"}'},
 API_REQUEST: /drop, API_REQUEST: /cookies, ASSERT_BODY: {not_contains: 'b="q"'},
 AS_USER: other, API_REQUEST: /cookies, ASSERT_BODY: {not_contains: s=1}]`))
	p.HandleFunc("/set", func(w http.ResponseWriter, _ *http.Request) {
		w.Header()["Set-Cookie"] = []string{`a={"k":"中 文"}`, `b="q"; HttpOnly`, "s=1; Secure", "d=1; Domain=127.0.0.1"}
	})
	p.HandleFunc("/drop", func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Set-Cookie", "b=; Max-Age=0") })
	p.HandleFunc("/cookies", func(w http.ResponseWriter, r *http.Request) {
		writePage(w, r.Header.Get("Cookie")+`<script>document.cookie = ["page", "x,y"].join("=")</script>`)
	})
	p.run(0, "")
}

func TestOneWorkerTakesFilesInOrder(t *testing.T) {
	p := newProject(t, "a.case.yaml", cases(`name: a, steps: [UI_WAIT: 100ms, API_REQUEST: /ok/a, ASSERT_STATUS: 200]`),
		"b.case.yaml", cases(`name: b, steps: [API_REQUEST: /ok/b, ASSERT_STATUS: 200, `+passes+`]`))
	p.run(0, "--workers 1")
	p.sent("/ok/", "a b")
}
