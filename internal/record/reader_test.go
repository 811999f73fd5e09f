package record

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestEveryTruncationOpensAsInterrupted(t *testing.T) {
	dir := sample(t, t.TempDir()).Dir
	plan, events := contentOf(t, dir, PlanFile), contentOf(t, dir, EventsFile)
	for size := range len(events) {
		run, err := read(dir, plan, events[:size])
		if err != nil || run.Results.Status != Interrupted || run.Results.ExitCode() == 0 {
			t.Fatalf("cut to %d bytes: %+v, %v", size, run, err)
		}
	}
}

func TestDamageIsNamed(t *testing.T) {
	dir := sample(t, t.TempDir()).Dir
	plan, events := string(contentOf(t, dir, PlanFile)), string(contentOf(t, dir, EventsFile))
	lines := strings.SplitAfter(events, "\n")
	for want, files := range map[string][2]string{
		"events.jsonl:3: the line does not match":       {plan, strings.Replace(events, "PASSED", "FAILED", 1)},
		"events.jsonl:2: this is event 3":               {plan, strings.Replace(events, lines[1], "", 1)},
		"events.jsonl:2: the line is damaged":           {plan, strings.Replace(events, lines[1], "{\"seq\n", 1)},
		"events.jsonl:10: the closing event does not":   {plan, strings.Replace(events, `"run_finished"`, `"run_finished","stopped":true`, 1)},
		"events.jsonl:11: a line was added":             {plan, events + lines[1]},
		"events.jsonl:1: plan.json was changed":         {strings.Replace(plan, "Oslo", "Bern", 1), events},
		"plan.json: this is not a Sentinel plan":        {plan[:20], events},
		`has format 2, written by Sentinel "9.1"; this`: {`{"format":2,"sentinel_version":"9.1","cases":"elsewhere"}`, events},
	} {
		if _, err := read(dir, []byte(files[0]), []byte(files[1])); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if _, err := Verify(t.TempDir()); err == nil || !strings.Contains(err.Error(), "is not a run's folder") {
		t.Errorf("an empty folder gave %v", err)
	}
}

func problemsOf(t tester, dir string) string {
	t.Helper()
	v, err := Verify(dir)
	if err != nil {
		return err.Error()
	}
	return strings.Join(v.Problems, "\n")
}

func TestVerifyAcceptsASoundRun(t *testing.T) {
	v, err := Verify(sample(t, t.TempDir()).Dir)
	must(t, err)
	if len(v.Problems)+len(v.Unrepeated) > 0 || v.Status != Failed || v.Instances != 2 || v.Events != 10 || v.Evidence != 5 || v.Repeated != 2 {
		t.Errorf("got %+v", v)
	}
}

func TestVerifyNoticesAnyChangedByte(t *testing.T) {
	dir := sample(t, t.TempDir()).Dir
	files := filesOf(t, dir)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		path, data := filepath.Join(dir, name), files[name]
		rapid.Check(t, func(t *rapid.T) {
			// Counted from the end, where no later hash stands guard and small draws land.
			at := len(data) - 1 - rapid.IntRange(0, len(data)-1).Draw(t, "from the end")
			changed := slices.Clone(data)
			switch rapid.SampledFrom([]string{"change", "remove", "add"}).Draw(t, "edit") {
			case "change":
				changed[at] ^= rapid.ByteMin(1).Draw(t, "bits")
			case "remove":
				changed = slices.Delete(changed, at, at+1)
			default:
				changed = slices.Insert(changed, at+1, rapid.Byte().Draw(t, "byte"))
			}
			must(t, os.WriteFile(path, changed, FileMode))
			if problemsOf(t, dir) == "" {
				t.Fatalf("byte %d of %s went unnoticed", at, name)
			}
		})
		must(t, os.Remove(path))
		if problemsOf(t, dir) == "" {
			t.Errorf("the loss of %s went unnoticed", name)
		}
		must(t, os.WriteFile(path, data, FileMode))
		if problems := problemsOf(t, dir); problems != "" {
			t.Fatalf("with %s put back: %s", name, problems)
		}
	}
}

func TestVerifyNamesAnEditedResult(t *testing.T) {
	dir := sample(t, t.TempDir()).Dir
	must(t, os.WriteFile(filepath.Join(dir, ResultsFile), bytes.ReplaceAll(contentOf(t, dir, ResultsFile), []byte("FAILED"), []byte("PASSED")), FileMode))
	if got, want := problemsOf(t, dir), `it says that "a case" row 2 is "PASSED", and the record says "FAILED"`; !strings.Contains(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestVerifyRepeatsComparisons(t *testing.T) {
	long, untrue := held(1), held(2)
	long.Check, untrue.Check = seeing("Saved "+strings.Repeat("x", 2*observedBytes)), seeing("Error")
	events := append(attempt(1, 1, Event{}, long, untrue), Event{Kind: RunFinished})
	v, err := Verify(write(t, t.TempDir(), planOf(caseOf(assertion(PhaseSteps), assertion(PhaseSteps))), Options{}, events).Dir)
	must(t, err)
	if !slices.Equal(v.Unrepeated, []string{`"a case", step 1 (events.jsonl:2)`}) ||
		!slices.Equal(v.Problems, []string{`"a case", step 2 (events.jsonl:3) is recorded as passed, but its comparison does not hold`}) {
		t.Errorf("got %+v", v)
	}
}

func TestEvidenceIsNeverReadFromOutsideTheFolder(t *testing.T) {
	parent := t.TempDir()
	run, outside, content := sample(t, filepath.Join(parent, "run")), filepath.Join(parent, "outside.txt"), []byte("private")
	must(t, os.WriteFile(outside, content, FileMode))
	must(t, os.Symlink(outside, filepath.Join(run.Dir, EvidenceDir, "link.png")))
	claim := func(path string) Evidence {
		return Evidence{Path: path, Size: int64(len(content)), SHA256: hashOf(content)}
	}
	for _, path := range []string{outside, "../outside.txt", "evidence/../../outside.txt", "evidence/link.png"} {
		if data, err := run.ReadEvidence(claim(path)); err == nil {
			t.Errorf("%s gave %q", path, data)
		}
	}
	must(t, os.RemoveAll(filepath.Join(run.Dir, EvidenceDir)))
	must(t, os.Symlink(parent, filepath.Join(run.Dir, EvidenceDir)))
	if data, err := run.ReadEvidence(claim("evidence/outside.txt")); err == nil {
		t.Errorf("a linked folder gave %q", data)
	}
}

// FuzzRead chains what it is given, so that it reaches the fold as well as the checks before it.
func FuzzRead(f *testing.F) {
	run := sample(f, f.TempDir())
	var unchained bytes.Buffer
	for _, event := range run.Events {
		event.Seq, event.Prev = 0, ""
		must(f, json.NewEncoder(&unchained).Encode(event))
	}
	plan := contentOf(f, run.Dir, PlanFile)
	f.Add(plan, unchained.Bytes())
	f.Add(plan, contentOf(f, run.Dir, EventsFile))
	f.Fuzz(func(t *testing.T, plan, events []byte) {
		var chained []byte
		prev := hashOf(plan)
		for i, line := range bytes.FieldsFunc(events, func(r rune) bool { return r == '\n' }) {
			if line = chain(nil, line, i+1, prev); bytes.Contains(line, []byte(RunFinished)) {
				line = seal(line)
			}
			chained, prev = append(append(chained, line...), '\n'), hashOf(line)
		}
		for _, data := range [][]byte{events, chained} {
			run, err := read("run", plan, data)
			if err != nil {
				continue
			}
			if got := encoded(t, run.Results); !json.Valid(got) || run.Results.Summary.Done() != len(run.Results.Cases) {
				t.Fatalf("the results are %s", got)
			}
			for _, result := range run.Results.Cases {
				if result.Status.IsPass() && result.find(func(s *StepResult) bool { return s.counts() && s.Event.Check != nil }) == nil {
					t.Fatalf("instance %d passed with nothing compared", result.Instance)
				}
			}
		}
	})
}
