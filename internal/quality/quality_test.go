package quality

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"sentinel/internal/record"
)

func TestCoverage(t *testing.T) {
	subject := healthy()
	for _, change := range []func(*Subject){
		without("A.1", "B.1"), ending("B.2", record.Failed), ending("B.3", record.PassedWithRecovery), ending("B.4", ""),
		with("B.5", func(c *Case) { c.Flaky = true }), with("B.6", func(c *Case) { c.Proof = Weak }), with("B.7", func(c *Case) { c.Proof = Proven }),
		with("B.9", func(c *Case) { c.ReviewedAt = time.Unix(2, 0) }),
	} {
		change(&subject)
	}
	subject.Requirements[1].Criteria[7].ChangedAt, subject.Requirements[1].Criteria[8].ChangedAt = time.Unix(1, 0), time.Unix(1, 0)
	coverage := Cover(subject)
	got := fmt.Sprint(coverage.Total, coverage.ByPriority["P1"], coverage.Security)
	for _, requirement := range coverage.Requirements {
		got += fmt.Sprint("\n", requirement.Level, " ", requirement.Reliable())
		for _, criterion := range requirement.Criteria {
			got += " " + string(criterion.State)
		}
	}
	const want = `{13 11 5 1} {10 9 3 1} {1 1 1 0}
NONE false UNCOVERED
PARTIAL false UNCOVERED FAILING UNVERIFIED UNVERIFIED UNVERIFIED UNVERIFIED PROVEN UNVERIFIED EFFECTIVE EFFECTIVE
FULL true EFFECTIVE EFFECTIVE`
	if got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestWaiversCannotProveACaseThatCaughtNothing(t *testing.T) {
	caught, survived, waived := Fault{Decisive: true, Caught: true}, Fault{Decisive: true}, Fault{Decisive: true, Waiver: &Waiver{}}
	for want, lists := range map[Verdict][][]Fault{
		Proven: {{caught}, {caught, {}}, {caught, waived}},
		Weak:   {nil, {caught, survived}, {waived}, {{Caught: true}}},
	} {
		for _, faults := range lists {
			proof := Proof{Faults: faults}
			if proof.Conclude(); proof.Verdict != want || proof.Score.Of != len(faults) {
				t.Errorf("got %+v, want %s", proof, want)
			}
		}
	}
}

// historyOf reads runs such as "pass@1": a pass, a retry that passed, or the cause of a failure; and a build, or "!" for an edit before it.
func historyOf(text string) (history []Outcome) {
	version := ""
	for word := range strings.FieldsSeq(text) {
		if word == "!" {
			version += word
			continue
		}
		what, build, _ := strings.Cut(word, "@")
		outcome := Outcome{Status: record.Failed, Cause: Cause(what), Build: build, Fingerprint: version, Locators: version}
		switch what {
		case "pass":
			outcome.Status, outcome.Cause = record.Passed, ""
		case "retry":
			outcome.Status, outcome.Cause, outcome.Retried = record.PassedWithRecovery, Flaky, true
		}
		outcome.DurationMS = int64(len(history)+1) * 10
		history = append(history, outcome)
	}
	return history
}

func TestWhatIsFlaky(t *testing.T) {
	for history, want := range map[string]bool{
		"": false, "pass pass": false, "PRODUCT PRODUCT": false, "PRODUCT@1 pass@2 PRODUCT@3 pass@4": false, "PRODUCT pass PRODUCT pass": false,
		"ENVIRONMENT@1 pass@1": false, "WAIT pass": false, "retry ! pass": false, "retry" + strings.Repeat(" pass", 20): false,
		"retry pass": true, "pass@1 PRODUCT@1": true, "WAIT@1 pass@1": true, "WAIT pass DATA_RACE pass": true,
	} {
		if Measure(historyOf(history)).Flaky != want {
			t.Errorf("%q: want %v", history, want)
		}
	}
}

func TestStabilityRestsOnTheLastRuns(t *testing.T) {
	history := historyOf("WAIT " + strings.Repeat("pass ", 17) + "! retry PRODUCT pass")
	history[19].Retried, history[20].Healed = true, true
	if got := fmt.Sprint(Measure(history)); got != "{{18 20} {1 2} 115 200 map[FLAKY:1 PRODUCT:1] 1 1 true}" {
		t.Errorf("got %s", got)
	}
}

func TestComparingBuilds(t *testing.T) {
	statuses := map[byte]record.Status{'p': record.Passed, 'f': record.Failed, 'b': record.Blocked}
	for pairs, want := range map[string]Direction{
		"pp ff": Same, "fp pp": Better, "pf": Worse, "-f": Worse, "pf fp": Mixed, "f- pp": Unknown, "fp pb": Unknown, "-p": Unknown,
	} {
		var cases []Case
		for pair := range strings.FieldsSeq(pairs) {
			cases = append(cases, Case{Name: pair, Result: Result{Status: statuses[pair[1]]}})
		}
		if got := Compare(cases, func(c *Case) Result { return Result{Status: statuses[c.Name[0]]} }); got.Direction != want {
			t.Errorf("%s: got %+v, want %s", pairs, got, want)
		}
	}
}

func TestTheTrend(t *testing.T) {
	good, bad := slices.Repeat([]record.Counts{{Total: 3, Passed: 2, Skipped: 1}}, 10), slices.Repeat([]record.Counts{{Total: 2, Passed: 1, Failed: 1}}, 10)
	got := fmt.Sprint(TrendOf(good), TrendOf(slices.Concat(good, bad, good)), TrendOf(slices.Concat(bad, good[:1])), TrendOf(slices.Concat(bad, bad)).Direction)
	if got != "{UNKNOWN {20 20} {0 0}} {BETTER {20 20} {10 20}} {WORSE {10 20} {2 2}}SAME" {
		t.Errorf("got %s", got)
	}
}

func TestSelection(t *testing.T) {
	subject := healthy()
	subject.Requirements[2].Module = "Accounts"
	ending("B.3", record.Failed)(&subject)
	var candidates []Candidate
	for i := range subject.Cases {
		candidates = append(candidates, Candidate{Case: &subject.Cases[i], Stability: Stability{Passes: Ratio{1, 1}, MeanMS: 100}})
	}
	candidates[2].Calls, candidates[4].Calls = []string{"GET /api/orders/7"}, []string{"DELETE /api/orders/7", "GET /api/orders"}
	changed := Changed{Requirements: []string{"b.1", "Z"}, Operations: []string{"get /orders/{id}"}, Modules: []string{"accounts"}}
	for budget, want := range map[int64]string{0: "A.1 B.1 B.2 C.1 C.2 B.3 600", 350: "A.1 B.1 B.2 300", 1: "A.1 100"} {
		changed.BudgetMS = budget
		selection, got := Select(subject.Requirements, candidates, changed), ""
		for _, pick := range selection.Picks {
			if pick.Chosen && len(pick.Reasons) > 0 {
				got += pick.Case.Name + " "
			}
		}
		if got += fmt.Sprint(selection.EstimateMS); got != want || len(selection.Picks) != 6 || !slices.Equal(selection.Untouched, []string{"Z"}) {
			t.Errorf("within %d ms: got %s and %v, want %s", budget, got, selection.Untouched, want)
		}
	}
}

func TestACaseIsAsGoodAsItsWorstRow(t *testing.T) {
	a, b, c := &record.Case{}, &record.Case{}, &record.Case{}
	results := &record.Results{}
	for i, planned := range []*record.Case{a, a, b, c} {
		attempt := record.AttemptResult{Status: []record.Status{record.Passed, record.Failed, record.Passed, record.Cancelled}[i], Attempt: min(3-i, 1)}
		results.Cases = append(results.Cases, record.CaseResult{Instance: i + 1, Case: planned, AttemptResult: attempt})
	}
	for someRows, want := range map[bool]string{false: "FAILED 2 WAIT;PASSED 3 ; 0 ;", true: "FAILED 2 WAIT; 0 ; 0 ;"} {
		got := ""
		for _, run := range CaseRuns(results, map[int]Diagnosis{2: {Cause: Wait}}, someRows) {
			got += fmt.Sprintf("%s %d %s;", run.Result.Status, run.Result.Instance, run.Result.Cause)
		}
		if got != want {
			t.Errorf("with some rows %v: got %s", someRows, got)
		}
	}
}
