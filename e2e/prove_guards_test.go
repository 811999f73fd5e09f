package e2e

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
)

func TestFaultsNeverReachTheServerOrTheCleanup(t *testing.T) {
	p := newProject(t, "a.case.yaml", cases(
		`name: a, setup: [API_REQUEST: POST /ok/setup], steps: [API_REQUEST: POST /ok/act, ASSERT_BODY: Fine], cleanup: [API_REQUEST: POST /ok/tidy]`,
		`name: b, skip: not yet, steps: [API_REQUEST: /ok/no, ASSERT_STATUS: 200]`))
	p.exits(3, "prove . --retries 2 --parallel", "1 proven, 1 skipped", "b: not yet", filepath.Join(".sentinel", "proofs"))
	p.sent("/ok/", "setup act tidy setup tidy setup tidy setup act tidy")
	if entries, _ := os.ReadDir(filepath.Join(p.dir, ".sentinel")); len(entries) != 1 {
		t.Errorf("want only proofs under .sentinel, got %v", entries)
	}
}

func TestAFailureThatIsNotTheFaultsProvesNothing(t *testing.T) {
	p := newProject(t, "a.case.yaml", cases(
		`name: passes once, steps: [API_REQUEST: /once, ASSERT_BODY: Fine]`,
		`name: fails before its fault, steps: [API_REQUEST: /second, EXTRACT_VARIABLE: {name: n, path: $.n}, API_REQUEST: /ok/, ASSERT_BODY: Fine]`,
		`name: loses its connection, steps: [API_REQUEST: POST /arm, API_REQUEST: /armed, ASSERT_BODY: Fine]`,
		// The like is never checked. But what the faults of the check-out leave in the cart would fail the next run, which empties it.
		`name: trips over its cart, steps: [API_REQUEST: POST /cart/add, ASSERT_BODY: Added, API_REQUEST: POST /cart/hold, ASSERT_BODY: Held, `+
			`API_REQUEST: POST /ok/like, API_REQUEST: POST /cart/buy, ASSERT_BODY: Bought 1]`))
	var once, second, cart atomic.Int32
	var armed atomic.Bool
	answer := func(pattern string, text func() string) {
		p.HandleFunc(pattern, func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, text()) })
	}
	answer("/once", func() string { return map[int32]string{1: "Fine"}[once.Add(1)] })
	answer("/second", func() string { return map[bool]string{true: `{"n": 1}`}[second.Add(1) != 2] })
	answer("/arm", func() string { return fmt.Sprint(armed.Swap(true)) })
	answer("/armed", func() string {
		if !armed.Swap(false) {
			panic(http.ErrAbortHandler)
		}
		return "Fine"
	})
	answer("/cart/add", func() string { return fmt.Sprint("Added ", cart.Add(1)) })
	answer("/cart/hold", func() string { return "Held" })
	answer("/cart/buy", func() string { return fmt.Sprint("Bought ", cart.Swap(0)) })
	p.exits(1, "prove . --out out", "later failed with no fault in it", "says nothing of the fault")
	var got []string
	for _, proof := range p.proofs() {
		got = append(got, strings.Join(proof.ending(), " "))
	}
	if want := []string{"NOT_PASSING", "NOT_PASSING", "WEAK post-arm.no-effect post-arm.error-500", "NOT_PASSING"}; !slices.Equal(got, want) {
		t.Errorf("want %q, got %q", want, got)
	}
}

func TestWaiversStayWithTheirAction(t *testing.T) {
	const steps = `steps: [API_REQUEST: /ok/a, ASSERT_STATUS: 200]`
	p := newProject(t, "a.case.yaml", cases(`name: a, `+steps))
	p.exits(1, "prove . --out out --lang zh", "偏弱", "用例也照样通过", "[get-ok-a.no-effect]")
	plain := p.proofs()[0]
	p.write("a.case.yaml", cases(`name: a, waive: {get-ok-a.no-effect: only its status matters, typo: why not}, `+steps))
	p.exits(0, "prove . --out out", "only its status matters", "the waiver typo names no fault")
	if waived := p.proofs()[0]; waived.Fingerprint != plain.Fingerprint || !slices.Equal(waived.UnusedWaivers, []string{"typo"}) {
		t.Errorf("want the fingerprint %s and one unused waiver, got %+v", plain.Fingerprint, waived)
	}
	p.write("a.case.yaml", cases(`name: a, waive: {get-ok-a.no-effect: only its status matters}, `+
		`steps: [API_REQUEST: /ok/b, ASSERT_STATUS: 200, API_REQUEST: /ok/a, ASSERT_STATUS: 200]`))
	p.exits(1, "prove . --out out", "[get-ok-b.no-effect]", "waived: step 3")
	p.write("a.case.yaml", cases(`name: a, waive: {get-ok-a.no-effect: ""}, `+steps))
	p.exits(2, "prove . --out out", "a waiver needs a reason")
}

func TestProposalsQuoteNoSecret(t *testing.T) {
	p := newProject(t, "a.case.yaml", cases(
		`name: a, steps: [API_REQUEST: "/account?k={{secret:KEY}}", ASSERT_STATUS: 200]`,
		`name: b, steps: [UI_GOTO: /shown, ASSERT_URL: /shown]`))
	p.env = []string{"SENTINEL_SECRET_KEY=hunter2-open-sesame"}
	p.page("/account", `{"token": "tok-5f4dcc3b5aa7", "echo": "hunter2-open-sesame", "motto": "{{be}} bold"}`)
	p.page("/shown", `<p>Your key is hunter2-open-sesame</p>`)
	p.showsNowhere(p.exits(1, "prove . --out out -v", "'{{{{be}} bold'"), "hunter", "sesame", "tok-5f4dcc3b5aa7")
}

func TestAProtectedEnvironmentGetsNoFaultsAndNoGeneratedWrites(t *testing.T) {
	p := newProject(t, "a.case.yaml", cases(`name: a, generated: true, writes: true, steps: [API_REQUEST: POST /ok/write, ASSERT_BODY: Fine]`))
	p.write("sentinel.yaml", "allow_writes: true\nenvironments:\n  live: {protected: true, web_url: '"+p.url+"/shop'}\n")
	p.env = []string{"SENTINEL_PROTECTED=false"}
	p.exits(2, "prove . --env live", "protected environment")
	p.exits(2, "prove .", "protected environment") // the same origin, under no name
	p.exits(3, "run . --env live", "protected environment")
	p.sent("/", "")
}

func TestASignInThatAFaultBreaksIsACatchAndSpoilsNoOther(t *testing.T) {
	p := newProject(t, "member.flow.yaml", `steps: [API_REQUEST: /member, ASSERT_BODY: "true"]`, "a.case.yaml", cases(
		`name: a, steps: [API_REQUEST: PUT /member, AS_USER: {name: new, login: member}, API_REQUEST: /ok/, ASSERT_BODY: Fine], `+
			`cleanup: [API_REQUEST: DELETE /member]`))
	var joined atomic.Bool
	p.HandleFunc("/member", func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet {
			joined.Store(r.Method == http.MethodPut)
		}
		_, _ = fmt.Fprint(w, joined.Load())
	})
	p.exits(0, "prove . -v", "caught 4 of 4", "by step 2 (AS_USER)")
}
