package record

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"sentinel/internal/failure"
	"sentinel/internal/lang"
	"sentinel/internal/match"
)

func TestCloseGivesWhatOpenReads(t *testing.T) {
	step := assertion(PhaseSteps)
	step.Args, step.Covers = map[string]any{"each": match.Matchers{"gt": 1}, "files": []string{}, "text": "bad \xff byte"}, []string{}
	c := caseOf(step, step)
	c.Vars, c.Tags = map[string]int{"n": 1}, []string{}
	counted, garbled := done(1), failed(2, failure.Assertion)
	counted.Check = &match.Check{Mode: match.JSON, Expected: match.Matchers{"each": match.Matchers{"gt": 1}}, Observed: []int{2, 3}}
	counted.At = time.Now().In(time.FixedZone("", 8*3600))
	garbled.Check, garbled.Note = seeing("\xc4\xe3"), lang.Plain("\xc4")

	for _, run := range []*Run{
		sample(t, t.TempDir()),
		write(t, t.TempDir(), planOf(c), Options{}, attempt(1, 1, Event{}, counted, garbled)),
		write(t, t.TempDir(), planOf(), Options{}, nil),
	} {
		opened, err := Open(run.Dir)
		must(t, err)
		if diff := cmp.Diff(run, opened); diff != "" {
			t.Error(diff)
		}
	}
}

func TestInstancesAppendSideBySide(t *testing.T) {
	const instances = 40
	dir := t.TempDir()
	w, err := Create(dir, planOf(slices.Repeat([]Case{caseOf(assertion(PhaseSteps))}, instances)...), Options{})
	must(t, err)
	seen, finished := 0, 0
	w.Watch(func(p Progress) {
		if p.Finished != nil {
			finished++
		}
		if seen++; p.Event.Seq != seen || p.Counts.Passed != finished {
			t.Errorf("call %d has event %d and %d passes, want %d", seen, p.Event.Seq, p.Counts.Passed, finished)
		}
	})
	var group sync.WaitGroup
	for i := 1; i <= instances; i++ {
		group.Go(func() {
			step := held(1)
			step.Attachments = []Attachment{{Exchanges: []Exchange{{Status: i}}}}
			for _, event := range attempt(i, 1, Event{}, step) {
				if err := w.Append(event); err != nil {
					t.Error(err)
				}
			}
		})
	}
	group.Wait()
	must(t, w.Append(Event{Kind: RunFinished}))
	if err := w.Append(Event{Kind: Noted}); !errors.Is(err, ErrClosed) {
		t.Errorf("an event after the closing one gave %v", err)
	}
	_, err = w.Close()
	must(t, err)
	run, err := Open(dir)
	must(t, err)
	if run.Results.Status != Passed || finished != instances {
		t.Errorf("the run is %s, with %d finished", run.Results.Status, finished)
	}
	for _, result := range run.Results.Cases {
		exchanges, err := ReadEntries[Exchange](run, result.Steps[0].Event.Evidence[0])
		if must(t, err); exchanges[0].Status != result.Instance {
			t.Errorf("instance %d has the exchange of %d", result.Instance, exchanges[0].Status)
		}
	}
}

func TestWhatWasAppendedIsReadableWithoutClose(t *testing.T) {
	dir := t.TempDir()
	w, err := Create(dir, planOf(caseOf(action(PhaseSteps), assertion(PhaseSteps), action(PhaseCleanup))), Options{})
	must(t, err)
	must(t, w.Append(Event{Kind: StepStarted, Instance: 1, Attempt: 1, Step: 1}))
	run, err := Open(dir)
	must(t, err)
	if got := run.Results.Cases[0]; got.Status != Interrupted || got.Cleanup != CleanupNotRun || got.Steps[0].Status != Interrupted || got.Steps[1].Status != NotRun {
		t.Errorf("got %+v", got)
	}
	_, err = w.Close()
	must(t, err)
}

func TestAFailedWriteFailsEveryLaterOne(t *testing.T) {
	dir := t.TempDir()
	w, err := Create(dir, planOf(caseOf(assertion(PhaseSteps))), Options{})
	must(t, err)
	must(t, os.Remove(filepath.Join(dir, EvidenceDir)))
	first := w.Append(Event{Kind: Noted, Attachments: []Attachment{{Screenshot: []byte("x")}}})
	if first == nil {
		t.Fatal("evidence was lost without an error")
	}
	for _, event := range append(attempt(1, 1, Event{}, held(1)), Event{Kind: RunFinished}) {
		if err := w.Append(event); !errors.Is(err, first) {
			t.Errorf("%s gave %v", event.Kind, err)
		}
	}
	if run, err := w.Close(); !errors.Is(err, first) || run.Results.Status != Interrupted {
		t.Errorf("Close gave %s, %v", run.Results.Status, err)
	}
}

func TestCreateLeavesOtherPeoplesFoldersAlone(t *testing.T) {
	for _, name := range []string{"notes.txt", PlanFile, ReportFile} {
		dir := t.TempDir()
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(`{"format":1,"floors":3}`), FileMode))
		before := filesOf(t, dir)
		if _, err := Create(dir, planOf(), Options{}); err == nil || !strings.Contains(err.Error(), "is not empty") {
			t.Errorf("with %s: %v", name, err)
		}
		if diff := cmp.Diff(before, filesOf(t, dir)); diff != "" {
			t.Error(diff)
		}
	}
}

func TestCreateReplacesOnlyAnEarlierRunsOwnFiles(t *testing.T) {
	dir := t.TempDir()
	sample(t, dir)
	// The lock's file is what kill -9 leaves.
	for _, name := range []string{"notes.txt", "evidence/mine.png", lockFile, ReportFile} {
		must(t, os.WriteFile(filepath.Join(dir, name), nil, FileMode))
	}
	write(t, dir, planOf(), Options{}, nil)
	got := slices.Sorted(maps.Keys(filesOf(t, dir)))
	if want := []string{EventsFile, "evidence/mine.png", "notes.txt", PlanFile, ResultsFile}; !slices.Equal(got, want) {
		t.Errorf("the folder holds %v, want %v", got, want)
	}
}

func TestCreateRefusesALiveRunsFolder(t *testing.T) {
	dir := t.TempDir()
	live, err := Create(dir, planOf(), Options{})
	must(t, err)
	for range 2 {
		if _, err := Create(dir, planOf(), Options{}); err == nil || !strings.Contains(err.Error(), "another run is writing") {
			t.Errorf("got %v", err)
		}
	}
	must(t, live.Append(Event{Kind: RunFinished}))
	_, err = live.Close()
	must(t, err)
	if run, err := Open(dir); err != nil || len(run.Events) != 1 {
		t.Errorf("the live run was harmed: %v", err)
	}
}
