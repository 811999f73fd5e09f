package record

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"testing"
	"time"

	"sentinel/internal/failure"
	"sentinel/internal/match"
)

func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "20270102", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// tester is what *testing.T, *testing.F and *rapid.T share.
type tester interface {
	Helper()
	Fatal(...any)
}

func must(t tester, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var start = time.Date(2027, 1, 2, 9, 0, 0, 0, time.UTC)

func action(phase Phase) Step    { return Step{Type: "UI_CLICK", Phase: phase} }
func assertion(phase Phase) Step { return Step{Type: "ASSERT_TEXT", Phase: phase, Asserts: true} }

func planOf(cases ...Case) *Plan { return &Plan{RunID: "r1", CreatedAt: start, Seed: 7, Cases: cases} }

func caseOf(steps ...Step) Case { return Case{Name: "a case", File: "a.case.yaml", Steps: steps} }

func seeing(observed string) *match.Check {
	return &match.Check{Mode: match.Page, Expected: match.Matchers{"contains": "Saved"}, Observed: observed}
}

func done(step int) Event { return Event{Kind: StepFinished, Step: step, Outcome: StepPassed} }

func held(step int) Event {
	event := done(step)
	event.Check = seeing("Saved at noon")
	return event
}

func failed(step int, class failure.Class) Event {
	return Event{Kind: StepFinished, Step: step, Outcome: StepFailed, Failure: failure.New(class, "test", "it broke", "出错了")}
}

// attempt wraps an attempt's events in its first and last, and numbers them.
func attempt(instance, number int, last Event, events ...Event) []Event {
	last.Kind = InstanceFinished
	events = append(append([]Event{{Kind: InstanceStarted}}, events...), last)
	for i := range events {
		events[i].Instance, events[i].Attempt = instance, number
	}
	return events
}

func folded(plan *Plan, events []Event) *Results {
	f := newFold(plan)
	for i := range events {
		f.apply(&events[i])
	}
	return f.finish(false)
}

// write records a whole run, results.json included.
func write(t tester, dir string, plan *Plan, options Options, events []Event) *Run {
	t.Helper()
	w, err := Create(dir, plan, options)
	must(t, err)
	for _, event := range events {
		must(t, w.Append(event))
	}
	run, err := w.Close()
	must(t, err)
	must(t, os.WriteFile(filepath.Join(dir, ResultsFile), encoded(t, run.Results), FileMode))
	return run
}

func encoded(t tester, results *Results) []byte {
	t.Helper()
	var out bytes.Buffer
	must(t, results.WriteJSON(&out))
	return out.Bytes()
}

// sample is a small finished run with one of each kind of evidence.
func sample(t tester, dir string) *Run {
	t.Helper()
	request, failing := done(1), failed(2, failure.Assertion)
	request.Attachments = []Attachment{{Exchanges: []Exchange{{Method: "GET", URL: "http://shop.test/", Status: 200, ResponseBody: "{}"}}}}
	failing.Check = seeing("Error")
	failing.Attachments = []Attachment{
		{Screenshot: []byte("a picture")},
		{Console: []ConsoleEntry{{At: start, Level: "error", Text: "boom"}}},
		{Network: []NetworkEntry{{At: start, Method: "GET", URL: "http://shop.test/a", Status: 500}}},
	}
	c := caseOf(action(PhaseSteps), assertion(PhaseSteps))
	c.Rows = []Row{{Number: 1, Cells: map[string]string{"city": "杭州"}}, {Number: 2, Cells: map[string]string{"city": "Oslo"}}}
	events := append([]Event{{Kind: RunStarted}}, attempt(1, 1, Event{}, request, held(2))...)
	events = append(append(events, attempt(2, 1, Event{}, request, failing)...), Event{Kind: RunFinished})
	return write(t, dir, planOf(c), Options{}, events)
}

func contentOf(t tester, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return data
}

// filesOf reads every file of a folder, by its path within it.
func filesOf(t tester, dir string) map[string][]byte {
	t.Helper()
	files := map[string][]byte{}
	must(t, filepath.WalkDir(dir, func(path string, entry os.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[filepath.ToSlash(path[len(dir)+1:])] = contentOf(t, path)
		}
		return err
	}))
	return files
}
