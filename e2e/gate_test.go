package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"sentinel/internal/demo"
	"sentinel/internal/quality"
	"sentinel/internal/record"
)

// judgement is `gate --json` as a user's script would read it.
type judgement struct {
	Gate, Advice, Summary, Build, Environment string
	Reasons                                   []string
	Findings                                  []struct{ Rule string }
	Coverage                                  struct{ Total quality.Tally }
}

// judges runs the gate, and checks its signal, the advice and exit code that go with it, and the rules that are broken.
func (p *project) judges(arguments, signal string, rules ...string) (got judgement) {
	p.Helper()
	printed := p.exits(map[string]int{"PASS": 0, "WARN": 3, "BLOCK": 1}[signal], "gate --json "+arguments)
	if err := json.Unmarshal([]byte(printed), &got); err != nil {
		p.Fatalf("gate %s: %v\n%s", arguments, err, printed)
	}
	var broken []string
	for _, finding := range got.Findings {
		broken = append(broken, finding.Rule)
	}
	advice := map[string]string{"PASS": "RELEASE", "WARN": "NEEDS_HUMAN", "BLOCK": "HOLD"}[signal]
	if got.Gate != signal || got.Advice != advice || !slices.Equal(broken, rules) || got.Reasons == nil || len(got.Reasons) != len(rules) {
		p.Errorf("gate %s: want %s by %q, got %s and %s by %q: %s", arguments, signal, rules, got.Gate, got.Advice, broken, got.Summary)
	}
	return got
}

// breakable is a project whose /api/NAME answers 500 while NAME is broken.
func breakable(t *testing.T, files ...string) (p *project, setBroken func(names ...string)) {
	t.Parallel()
	p = newProject(t, files...)
	var mu sync.Mutex
	var broken []string
	p.HandleFunc("/api/{name}", func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		if slices.Contains(broken, r.PathValue("name")) {
			w.WriteHeader(http.StatusInternalServerError)
		}
	})
	return p, func(names ...string) { mu.Lock(); broken = names; mu.Unlock() }
}

func checking(name, labels string) string {
	return fmt.Sprintf("name: %s, %s, steps: [API_REQUEST: /api/%[1]s, ASSERT_STATUS: 200]", name, labels)
}

var gatedFiles = []string{
	"cases/pay.case.yaml", cases(checking("pay", "priority: P0, tags: [one], covers: [PAY-1]")),
	"cases/rest.case.yaml", cases(checking("list", "priority: P2, tags: [two], covers: [LIST-1]"), checking("admin", "priority: P2, tags: [two, security], covers: [ADMIN-1]")),
}

func TestTheGateFollowsWhatFailed(t *testing.T) {
	p, setBroken := breakable(t, gatedFiles...)
	p.exits(0, "run cases --out good --build 1.0", "Build: 1.0")
	if got := p.judges("good --build 1.0", "PASS"); got.Build != "1.0" || got.Coverage.Total != (quality.Tally{Criteria: 3, Covered: 3, Effective: 3}) {
		t.Errorf("got %+v", got)
	}
	for name, want := range map[string][]string{"pay": {"BLOCK", "p0-failed"}, "list": {"WARN", "failed"}, "admin": {"BLOCK", "security-failing", "failed"}} {
		setBroken(name)
		p.exits(1, "run cases --build 1.1 --out "+name)
		p.judges(name, want[0], want[1:]...)
	}
	p.exits(1, "gate pay --against good --markdown gate.md", "BLOCK", "1 P0 case failed", "Against 1.0: worse (1 broken")
	if text := p.read("gate.md"); !strings.Contains(text, "| P0 | pay | cases/pay.case.yaml | Failed") || !strings.Contains(text, "| Broken | P0 | pay |") {
		t.Error(text)
	}
	p.exits(0, "gate good --against pay --lang zh --markdown -", "可以发布", "与 1.1 相比：变好")

	setBroken()
	p.exits(0, "run cases --build 1.1 --case pay --out again")
	if got := p.judges("pay again", "PASS"); got.Coverage.Total.Effective != 2 {
		t.Errorf("a case that failed and passed in one build counts as effective: %+v", got)
	}

	p.exits(2, "gate good --build 1.1", `good is of the build "1.0", and "1.1" was asked for`)
	p.exits(2, "gate good pay", "only if they have one build")
	p.exits(0, "run cases --build 1.0 --out elsewhere --web-url "+p.url+"/ok/")
	p.exits(2, "gate good elsewhere", "only if they have one environment")
	for _, line := range []string{"", "cases", "good --build=", "good --lang fr", "good --json --markdown -", "good --proof cases", "good --project shop"} {
		p.exits(2, "gate "+line)
	}
}

func TestOnlyTheWholeSuitePassesTheGate(t *testing.T) {
	p, setBroken := breakable(t, append([]string{
		"rows/a.case.yaml", `{name: rows, priority: P0, data: rows.csv, steps: [API_REQUEST: "/api/{{what}}", ASSERT_STATUS: 200]}`, "rows/rows.csv", "what\na\nb\n",
	}, gatedFiles...)...)
	p.exits(0, "run cases --tag one --out one")
	p.judges("one", "WARN", "no-result")
	setBroken("admin")
	p.exits(1, "run cases --tag two --out two")
	p.judges("one two", "BLOCK", "security-failing", "failed")
	setBroken()
	p.exits(0, "run cases --case admin --out again")
	if got := p.judges("again two one", "PASS"); got.Coverage.Total.Effective != 3 {
		t.Errorf("got %+v", got)
	}
	setBroken("pay")
	p.exits(1, "run cases --case pay --out later")
	p.judges("later again two one", "BLOCK", "p0-failed")

	p.exits(0, "run rows --row 1 --out row1")
	p.judges("row1", "WARN", "no-result")
	p.exits(0, "run rows --row 2 --out row2")
	p.judges("row1 row2", "PASS")
	p.write("rows/rows.csv", "what\nchanged\nb\n")
	p.exits(0, "run rows --row 2 --out row2")
	p.judges("row1 row2", "WARN", "no-result")
}

func TestTheGateReadsOnlyASoundRecord(t *testing.T) {
	p, setBroken := breakable(t, gatedFiles...)
	p.exits(0, "run cases --out good")
	setBroken("pay")
	p.exits(1, "run cases --out bad")
	p.write("bad/results.json", p.read("good/results.json"))
	p.judges("bad", "BLOCK", "p0-failed")
	p.write("bad/plan.json", strings.ReplaceAll(p.read("bad/plan.json"), "P0", "P3"))
	p.exits(2, "gate bad", "plan.json was changed")

	lines := strings.SplitAfter(p.read("good/events.jsonl"), "\n")
	p.write("good/events.jsonl", strings.Join(lines[:len(lines)-2], ""))
	p.judges("good", "WARN", "under-way")
	p.write("good/events.jsonl", lines[0])
	p.judges("good", "WARN", "no-result")
	p.write("good/events.jsonl", strings.Join(lines, ""))
	p.judges("good", "PASS")
	p.write("good/evidence/exchange.jsonl", strings.Replace(p.read("good/evidence/exchange.jsonl"), "GET", "PUT", 1))
	p.exits(2, "gate good", "exchange.jsonl")
}

const gatedRequirements = `## PAY-1 Paying [P0]

- GET /api/pay, expect status 200

## ADMIN-1 Staff pages [P2]

- [security] GET /api/admin, expect status 200

## LIST-1 Lists [P2]

- GET /api/list, expect status 200
`

func (p *project) remove(pattern string) {
	p.Helper()
	names, err := filepath.Glob(filepath.Join(p.dir, pattern))
	if err != nil || len(names) != 1 {
		p.Fatalf("%s: %q, %v", pattern, names, err)
	}
	p.must(os.Remove(names[0]))
}

func TestACriterionWhoseCaseWasDeletedIsUncovered(t *testing.T) {
	p, setBroken := breakable(t, "shop.md", gatedRequirements, "other.md", gatedRequirements)
	p.exits(0, "generate shop.md --out cases/shop")
	p.exits(0, "generate other.md --out cases/other") // its cases have the same IDs, and cover nothing of the shop's
	p.exits(0, "run cases --out out")
	p.judges("out", "PASS")
	for _, step := range [][]string{{"LIST", "PASS"}, {"ADMIN", "BLOCK", "security-uncovered"}, {"PAY", "BLOCK", "security-uncovered", "p0-coverage"}} {
		p.remove("cases/shop/" + step[0] + "*.case.yaml")
		p.exits(0, "run cases --out out")
		p.judges("out", step[1], step[2:]...)
	}
	if page := p.read("out/report.html"); !strings.Contains(page, "GET /api/admin, expect status 200") || strings.Count(page, ">No case<") != 3 {
		t.Error("the report does not show the uncovered criteria")
	}
	p.write("cases/shop/generated.json", p.read("cases/shop/generated.json")[:40])
	p.exits(2, "run cases --out out", "generated.json", "damaged")

	setBroken("admin")
	p.exits(1, "run shop.md --tag P2 --out direct")
	p.judges("direct", "BLOCK", "security-failing", "failed", "no-result")
}

func TestWhatIsLeftOutIsMasked(t *testing.T) {
	p, _ := breakable(t, "shop.md", gatedRequirements+"\n## AUTH-1 Sign in [P3]\n\n- Open /, type \"hunter\" into \"Password\", expect to see \"Hi\"\n")
	p.showsNowhere(p.exits(0, "run shop.md --case PAY-1.1 --out out")+p.exits(3, "gate out --json", "AUTH-1.1"), "hunter")
	p.exits(0, "generate shop.md --out cases")
	p.remove("cases/AUTH*.case.yaml")
	p.showsNowhere(p.exits(0, "run cases --out out"), "hunter")
}

func TestAProofCountsUntilItsCaseChanges(t *testing.T) {
	p, _ := breakable(t, gatedFiles...)
	p.exits(0, "run cases --out out")
	run, err := record.Open(filepath.Join(p.dir, "out"))
	p.must(err)
	proof := func(verdict string) string {
		return fmt.Sprintf(`{"format": 1, "cases": [{"name": "pay", "fingerprint": %q, "verdict": %q}]}`, run.Plan.Cases[0].Fingerprint(), verdict)
	}
	p.write("out/proof.json", proof("WEAK"))
	p.judges("out", "WARN", "weak")
	p.write("proofs/proof.json", proof("PROVEN"))
	if got := p.judges("out --proof proofs", "PASS"); got.Coverage.Total.Proven != 1 {
		t.Errorf("got %+v", got)
	}
	if p.exits(0, "report out --proof proofs"); !strings.Contains(p.read("out/report.html"), "1 with proof") {
		t.Error("the report does not count the proof")
	}
	p.write("cases/pay.case.yaml", strings.Replace(p.read("cases/pay.case.yaml"), "/api/pay", "/api/paid", 1))
	p.exits(0, "run cases --out out")
	if got := p.judges("out --proof proofs", "PASS"); got.Coverage.Total.Proven != 0 {
		t.Errorf("a lapsed proof counts: %+v", got)
	}
	p.write("out/proof.json", proof("FINE"))
	p.exits(2, "gate out", "damaged")
}

func TestTheGateCountsWhatProveWrote(t *testing.T) {
	p, _ := breakable(t, "a.case.yaml", cases(
		`name: strong, priority: P0, covers: [A], steps: [API_REQUEST: /user, ASSERT_STATUS: 200, ASSERT_JSON_PATH: {path: $.id, equals: 7}]`,
		`name: weak, priority: P0, covers: [B], steps: [API_REQUEST: /user, ASSERT_STATUS: 200]`))
	p.HandleFunc("/user", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = fmt.Fprint(w, `{"id": 7}`)
	})
	p.exits(0, "run . --out out")
	p.exits(1, "prove . --out proofs")
	if got := p.judges("out --proof proofs", "WARN", "weak"); got.Coverage.Total != (quality.Tally{Criteria: 2, Covered: 2, Effective: 1, Proven: 1}) {
		t.Errorf("got %+v", got)
	}
}

func TestASelectionCanBeRun(t *testing.T) {
	p, _ := breakable(t, gatedFiles...)
	p.exits(0, "run cases --out nightly")
	p.exits(0, "select nightly --requirement ADMIN-1 --module Nowhere", "2 cases to run", "P0 always runs", "covers ADMIN-1", "No case is known to reach: Nowhere")
	p.write("selection.json", p.exits(0, "select nightly --operation /api/list --json", "calls /api/list"))
	p.exits(0, "run cases --selection selection.json --out out", "2 passed")
	if got := p.judges("out", "WARN", "no-result"); !strings.Contains(got.Reasons[0], "admin") {
		t.Errorf("got %+v", got)
	}
	p.write("selection.json", `{"names": []}`)
	p.exits(2, "run cases --selection selection.json", "chose no case")
	p.exits(2, "select nightly --budget 0s", "above zero")
}

func TestTheShopIsHeldWhileItHasADefect(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	p.must(os.CopyFS(p.dir, demo.Project()))
	p.env = []string{"SENTINEL_SECRET_PASSWORD=" + demo.Password, "SENTINEL_TIMEOUT=3s"}
	for code, defects := range [][]string{nil, {"wrong-total"}} {
		shop, err := demo.New(demo.Options{Defects: defects})
		p.must(err)
		server := httptest.NewServer(shop)
		defer server.Close()
		p.url = server.URL
		p.exits(code, fmt.Sprintf("run requirements.en.md --case SHOP-2.1 --build b%d --out b%[1]d", code))
	}
	p.judges("b0", "WARN", "no-result")
	if got := p.judges("b1", "BLOCK", "p0-failed", "no-result"); !strings.Contains(got.Reasons[0], "SHOP-2.1") {
		t.Errorf("got %+v", got)
	}
	p.exits(1, "gate b1 --against b0", "Against b0: worse (1 broken", "product defect")
	if !strings.Contains(p.read("b1/report.html"), "Likely cause: product defect") {
		t.Error("the report has no diagnosis")
	}
}
