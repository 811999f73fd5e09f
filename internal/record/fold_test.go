package record

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"sentinel/internal/failure"
	"sentinel/internal/lang"
	"sentinel/internal/match"
)

func TestFold(t *testing.T) {
	c := caseOf(assertion(PhaseSteps))
	skipped := c
	skipped.Skip = "not built yet"
	pass := func(instance, number int) []Event { return attempt(instance, number, Event{}, held(1)) }
	fail := func(last Event) []Event { return attempt(1, 1, last, failed(1, failure.Assertion)) }
	end, stop, retry := []Event{{Kind: RunFinished}}, []Event{{Kind: RunFinished, Stopped: true}}, Event{Retrying: true}

	for name, test := range map[string]struct {
		cases  []Case
		events [][]Event
		want   []Status
		run    Status
		exit   int
	}{
		"all pass":                  {[]Case{c, c}, [][]Event{pass(2, 1), pass(1, 1), end}, []Status{Passed, Passed}, Passed, 0},
		"one fails":                 {[]Case{c, c}, [][]Event{fail(Event{}), pass(2, 1), end}, []Status{Failed, Passed}, Failed, 1},
		"a retry passes":            {[]Case{c}, [][]Event{fail(retry), pass(1, 2), end}, []Status{PassedWithRecovery}, PassedWithRecovery, 0},
		"a retry nobody announced":  {[]Case{c}, [][]Event{fail(Event{}), pass(1, 2), end}, []Status{Failed}, Failed, 1},
		"a late pass of attempt 1":  {[]Case{c}, [][]Event{fail(retry), pass(1, 1), end}, []Status{Blocked}, Blocked, 3},
		"stopped before a retry":    {[]Case{c}, [][]Event{fail(retry), stop}, []Status{Failed}, Cancelled, 130},
		"stopped in a retry":        {[]Case{c}, [][]Event{fail(retry), attempt(1, 2, Event{Stopped: true}), stop}, []Status{Failed}, Cancelled, 130},
		"stopped before it started": {[]Case{c, c}, [][]Event{pass(1, 1), stop}, []Status{Passed, Cancelled}, Cancelled, 130},
		"all skipped":               {[]Case{skipped}, [][]Event{pass(1, 1), end}, []Status{Skipped}, Skipped, 3},
		"one skipped":               {[]Case{skipped, c}, [][]Event{pass(2, 1), end}, []Status{Skipped, Passed}, Skipped, 3},
		"no cases":                  {nil, [][]Event{end}, nil, Blocked, 3},
		"an instance never ends":    {[]Case{c}, [][]Event{pass(1, 1)[:2], end}, []Status{Blocked}, Blocked, 3},
		"cut":                       {[]Case{c, c, c}, [][]Event{pass(1, 1), pass(2, 1)[:2]}, []Status{Passed, Interrupted, Interrupted}, Interrupted, 3},
		"cut after the last case":   {[]Case{c}, [][]Event{pass(1, 1)}, []Status{Passed}, Interrupted, 3},
	} {
		t.Run(name, func(t *testing.T) {
			results := folded(planOf(test.cases...), slices.Concat(test.events...))
			got := mapped(results.Cases, func(c CaseResult) Status { return c.Status })
			if !slices.Equal(got, test.want) || results.Status != test.run || results.ExitCode() != test.exit {
				t.Errorf("got %v, run %s, exit %d; want %v, run %s, exit %d", got, results.Status, results.ExitCode(), test.want, test.run, test.exit)
			}
		})
	}
}

func TestUnplannedStepsStandWhereTheyHappened(t *testing.T) {
	signIn := func(kind Kind) Event {
		return Event{Kind: kind, Outcome: StepPassed, Unplanned: new(action(PhaseLogin))}
	}
	events := attempt(1, 1, Event{}, signIn(StepStarted), signIn(StepFinished), done(1), signIn(StepFinished), held(2))
	steps := folded(planOf(caseOf(action(PhaseSteps), assertion(PhaseSteps))), events).Cases[0].Steps
	if got, want := mapped(steps, func(s StepResult) Phase { return s.Phase }), []Phase{PhaseLogin, PhaseSteps, PhaseLogin, PhaseSteps}; !slices.Equal(got, want) {
		t.Errorf("phases are %v, want %v", got, want)
	}
}

func TestResultsAsScriptsReadThem(t *testing.T) {
	null, missing := held(1), failed(2, failure.Assertion)
	null.Check = &match.Check{Mode: match.JSON, Expected: match.Matchers{"equals": nil}}
	missing.Check = &match.Check{Mode: match.JSON, Expected: match.Matchers{"equals": json.Number("9007199254740993")}, Missing: true}
	missing.Failure = missing.Failure.With("found", "找到", lang.Plain("two\nlines"))
	c := caseOf(assertion(PhaseSteps), assertion(PhaseSteps), action(PhaseSteps))
	got := encoded(t, folded(planOf(c), append(attempt(1, 1, Event{}, null, missing), Event{Kind: RunFinished})))
	for _, want := range []string{
		`"status":"FAILED","seed":7,"queued_ms":0,"review_ms":0,"duration_ms":0`,
		`"covers":[],"status":"FAILED","failure":{"class":"ASSERTION","code":"test","message":"it broke; found: two lines","message_zh":"出错了；找到：two lines"}`,
		`"cleanup":"NONE"`, `"expected":{"equals":null},"observed":null`, `"expected":{"equals":9007199254740993},"duration_ms"`,
		`{"type":"UI_CLICK","phase":"steps","step":3,"status":"NOT_RUN"`,
	} {
		if !json.Valid(got) || !strings.Contains(string(got), want) {
			t.Errorf("no %s in\n%s", want, got)
		}
	}
}

// drawRun makes a plan, and the events that an engine would give for it, with some failures and retries.
func drawRun(t *rapid.T) (*Plan, []Event) {
	plan, events := planOf(), []Event{{Kind: RunStarted}}
	for instance := range rapid.IntRange(1, 3).Draw(t, "cases") {
		var steps []Step
		for _, phase := range []Phase{PhaseSetup, PhaseSteps, PhaseSteps, PhaseCleanup} {
			steps = append(steps, rapid.SliceOfN(rapid.SampledFrom([]Step{assertion(phase), action(phase)}), 0, 2).Draw(t, "steps")...)
		}
		plan.Cases = append(plan.Cases, caseOf(steps...))
		for number, again := 1, true; again; number++ {
			broken := -1
			if rapid.IntRange(0, 2).Draw(t, "luck") == 2 {
				broken = rapid.IntRange(0, len(steps)).Draw(t, "broken")
			}
			var taken []Event
			for i, step := range steps {
				switch {
				case i == broken:
					taken = append(taken, failed(i+1, failure.Locator))
				case broken >= 0 && i > broken && step.Phase != PhaseCleanup:
				case step.Asserts:
					taken = append(taken, held(i+1))
				default:
					taken = append(taken, Event{Kind: StepStarted, Step: i + 1}, done(i+1))
				}
			}
			again = broken >= 0 && number < 3 && rapid.Bool().Draw(t, "retry")
			events = append(events, attempt(instance+1, number, Event{Retrying: again}, taken...)...)
		}
	}
	return plan, append(events, Event{Kind: RunFinished})
}

func TestLosingOrSpoilingAnEventNeverImprovesAResult(t *testing.T) {
	goodness := map[Status]int{Passed: 2, PassedWithRecovery: 1}
	passes := 0
	rapid.Check(t, func(t *rapid.T) {
		plan, events := drawRun(t)
		before := folded(plan, events)
		passes += before.Summary.Passed
		for i, event := range events {
			spoiled := slices.Clone(events)
			spoiled[i].Outcome = StepFailed
			for _, changed := range [][]Event{slices.Delete(slices.Clone(events), i, i+1), spoiled} {
				after := folded(plan, changed)
				if goodness[after.Status] > goodness[before.Status] {
					t.Fatalf("event %d: the run went from %s to %s", i, before.Status, after.Status)
				}
				for j, now := range after.Cases {
					was := before.Cases[j]
					needed := event.Kind == StepFinished && event.Instance == was.Instance && event.Attempt == was.Attempt
					if goodness[now.Status] > goodness[was.Status] || needed && now.Status.IsPass() {
						t.Fatalf("event %d: instance %d went from %s to %s", i, j+1, was.Status, now.Status)
					}
				}
			}
		}
	})
	if passes == 0 {
		t.Error("no drawn instance passed, so nothing was shown")
	}
}

func TestLateAndStrayEventsChangeNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		plan, events := drawRun(t)
		stray := rapid.SampledFrom([]Event{held(1), failed(1, failure.System), {Kind: InstanceStarted}, {Kind: InstanceFinished, Stopped: true}}).Draw(t, "event")
		stray.Instance, stray.Attempt = rapid.IntRange(-1, 5).Draw(t, "instance"), rapid.IntRange(-1, 4).Draw(t, "attempt")
		after := folded(plan, slices.Insert(slices.Clone(events), len(events)-1, stray))
		if diff := cmp.Diff(folded(plan, events), after); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestTheEngineAndTheFoldAgree(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		plan, events := drawRun(t)
		for _, result := range folded(plan, events).Cases {
			own := slices.DeleteFunc(slices.Clone(events), func(e Event) bool {
				return e.Instance != result.Instance || e.Attempt != result.Attempt || e.Kind == InstanceFinished
			})
			if status, _ := Verdict(result.Case, own); status != result.Status && (status != Passed || result.Attempt == 1) {
				t.Fatalf("Verdict says %s and the fold %s", status, result.Status)
			}
		}
	})
}
