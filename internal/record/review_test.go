package record

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"sentinel/internal/failure"
)

// blockedRun has a case that a manual check stopped at step 2, and one whose setup failed.
func blockedRun(t *testing.T, cleanup Event) string {
	dir, manual := t.TempDir(), Step{Type: "MANUAL_CHECK", Phase: PhaseSteps}
	plan := planOf(
		caseOf(assertion(PhaseSteps), manual, action(PhaseSteps), assertion(PhaseSteps), manual, action(PhaseCleanup)),
		caseOf(action(PhaseSetup), manual))
	plan.QueuedMS = 40
	write(t, dir, plan, Options{}, slices.Concat(
		attempt(1, 1, Event{}, held(1), Event{Kind: StepFinished, Step: 2, Outcome: StepBlocked}, cleanup),
		attempt(2, 1, Event{}, failed(1, failure.Network)), []Event{{Kind: RunFinished}}))
	return dir
}

func allPassed() Review {
	return Review{Instance: 1, Person: "tester", Steps: []StepVerdict{{2, true}, {4, true}, {5, true}}}
}

func TestAReviewDecidesABlockedInstance(t *testing.T) {
	for name, c := range map[string]struct {
		cleanup Event
		steps   []StepVerdict
		want    Status
	}{
		"all passed":     {done(6), allPassed().Steps, Passed},
		"one failed":     {done(6), []StepVerdict{{2, true}, {4, false}}, Failed},
		"cleanup failed": {failed(6, failure.Network), allPassed().Steps, Failed},
	} {
		dir := blockedRun(t, c.cleanup)
		before, err := Open(dir)
		must(t, err)
		if got := before.Results.Cases[0].Awaiting(); !slices.Equal(got, []int{2, 4, 5}) {
			t.Fatalf("%s: awaiting %v", name, got)
		}
		run, err := AddReview(dir, Review{Instance: 1, Person: "tester", Steps: c.steps})
		must(t, err)
		result, counts := run.Results.Cases[0], run.Results.Summary
		if result.Status != c.want || result.Steps[1].ReviewedBy != "tester" || result.Steps[0].ReviewedBy != "" || result.Awaiting() != nil {
			t.Errorf("%s: %+v", name, result)
		}
		if counts.Of(c.want) != 1 || counts.Blocked != 1 || run.Results.QueuedMS != 40 || run.Results.DurationMS != before.Results.DurationMS {
			t.Errorf("%s: %+v", name, run.Results)
		}
		if run.Events[len(run.Events)-1].Prev != before.LastHash || run.LastHash == before.LastHash {
			t.Errorf("%s: the review is not chained on the last hash", name)
		}
		must(t, os.WriteFile(filepath.Join(dir, ResultsFile), encoded(t, run.Results), FileMode))
		if found, err := Verify(dir); err != nil || len(found.Problems) > 0 || len(found.Reviews) != 1 {
			t.Errorf("%s: %+v, %v", name, found, err)
		}
		if _, err := AddReview(dir, allPassed()); err == nil {
			t.Errorf("%s: a second verdict was taken", name)
		}
	}
}

func TestAReviewThatDoesNotFitIsRefusedAndFoundIfForcedIn(t *testing.T) {
	for name, spoil := range map[string]func(*Review){
		"a step left out":        func(r *Review) { r.Steps = r.Steps[:2] },
		"no steps":               func(r *Review) { r.Steps = nil },
		"a step twice":           func(r *Review) { r.Steps[2].Step = 4 },
		"a step the engine took": func(r *Review) { r.Steps = append(r.Steps, StepVerdict{1, true}) },
		"nobody":                 func(r *Review) { r.Person = "" },
		"blocked by its setup":   func(r *Review) { r.Instance, r.Steps = 2, r.Steps[:1] },
		"no such instance":       func(r *Review) { r.Instance = 3 },
	} {
		dir, review := blockedRun(t, done(6)), allPassed()
		spoil(&review)
		before := contentOf(t, dir, EventsFile)
		if _, err := AddReview(dir, review); err == nil || !bytes.Equal(before, contentOf(t, dir, EventsFile)) {
			t.Errorf("%s: it was taken", name)
		}
		run, err := Open(dir)
		must(t, err)
		line, err := borrowEncoder().line(Event{Kind: Reviewed, Instance: review.Instance, Review: &review})
		must(t, err)
		line = seal(chain(nil, line, len(run.Events)+1, run.LastHash))
		must(t, os.WriteFile(filepath.Join(dir, EventsFile), slices.Concat(before, line, []byte("\n")), FileMode))
		if _, err := Open(dir); err == nil {
			t.Errorf("%s: the record opens", name)
		}
	}
}

func TestAnEditedReviewIsDamage(t *testing.T) {
	dir := blockedRun(t, done(6))
	_, err := AddReview(dir, allPassed())
	must(t, err)
	edited := bytes.Replace(contentOf(t, dir, EventsFile), []byte("tester"), []byte("viewer"), 1)
	must(t, os.WriteFile(filepath.Join(dir, EventsFile), edited, FileMode))
	if _, err := Open(dir); err == nil {
		t.Error("the record opens")
	}
}

func TestReplayShowsEachFinishedStep(t *testing.T) {
	written := sample(t, t.TempDir())
	var statuses []Status
	run, err := Replay(written.Dir, func(p Progress) {
		if p.Step != nil {
			statuses = append(statuses, p.Step.Status)
		}
	})
	must(t, err)
	if !slices.Equal(statuses, []Status{Passed, Passed, Passed, Failed}) || run.LastHash != written.LastHash {
		t.Errorf("%v, %s", statuses, run.LastHash)
	}
}
