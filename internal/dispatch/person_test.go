package dispatch

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
	"time"

	"sentinel/internal/record"
	"sentinel/internal/store"
)

func TestARunWaitsForOneAnswer(t *testing.T) {
	r := newRig(t, Options{})
	request := r.request(`name: ask, steps: [{REQUEST_HUMAN: Plug it in}, {API_REQUEST: /hold/a}, {ASSERT_STATUS: 200}]`)
	run := r.await(must(r.Start(r.ctx, request)), func(run store.Run) bool { return run.Status == store.WaitingHuman })
	asked := r.instances(run)[0].Question
	r.equal("question", []any{asked.Message, asked.Step, asked.Deadline.After(time.Now())}, "[Plug it in 1 true]")
	answer := func(step int) bool {
		return r.Answer(r.ctx, r.by, run.ID, 1, Answer{Attempt: 1, Step: step, Done: true}) == nil
	}
	r.equal("answers taken", []bool{answer(2), answer(1), answer(1)}, "[false true false]")
	r.await(run, func(run store.Run) bool { return run.Status == store.Running })
	close(r.gate("a"))
	r.ends(run, record.Passed)

	request.Options.Unattended = true
	r.ends(must(r.Start(r.ctx, request)), record.Blocked)
}

func TestAVerdictReachesRowsReportsAndAudit(t *testing.T) {
	r := newRig(t, Options{})
	manual := `name: look, steps: [{MANUAL_CHECK: The logo is sharp}]`
	run := r.ends(r.start(manual, manual+", priority: P0"), record.Blocked)
	r.equal("awaited", []any{r.instances(run)[0].Unreviewed, must(r.store.Steps(r.ctx, run, 1))[0].Reviewable, run.Failure}, "[1 true <nil>]")
	pass := Verdict{Steps: []record.StepVerdict{{Step: 1, Passed: true}}}
	reviewed := must(r.Review(r.ctx, r.by, run.ID, 1, pass))
	r.equal("instance", []any{reviewed.Status, reviewed.Review.Person, reviewed.Unreviewed, reviewed.Revision > run.Revision}, "[PASSED tester 0 true]")
	r.equal("audit", must(r.store.AuditLog(r.ctx, run.ProjectID, store.Paging{Limit: 1})).Items[0].Action, "run.review")
	r.ends(run, record.Blocked)

	// As if the server had ended between the record and the rows.
	must(record.AddReview(r.Folder(run), record.Review{Instance: 2, Person: "other", Steps: []record.StepVerdict{{Step: 1}}}))
	if _, err := r.Review(r.ctx, r.by, run.ID, 2, pass); err == nil {
		t.Error("a second verdict was taken")
	}
	r.ends(run, record.Failed)
	if results := must(os.ReadFile(filepath.Join(r.Folder(run), record.ResultsFile))); !bytes.Contains(results, []byte("failed_by_person")) {
		t.Errorf("results.json is %s", results)
	}
}

func TestWhatAPersonIsAskedOrWritesKeepsNoSecret(t *testing.T) {
	r := newRig(t, Options{})
	environment := r.environment(store.EnvironmentSettings{Name: "test"})
	r.setSecret(environment, "PIN", "4711")
	run := must(r.Start(r.ctx, in(environment, r.request(`name: a, steps: [REQUEST_HUMAN: "Type {{secret:PIN}}", MANUAL_CHECK: It opens]`))))
	r.await(run, func(run store.Run) bool { return run.Status == store.WaitingHuman })
	r.equal("question", r.instances(run)[0].Question.Message, "Type ***")
	r.ok(r.Answer(r.ctx, r.by, run.ID, 1, Answer{Attempt: 1, Step: 1, Done: true}))
	r.ends(run, record.Blocked)
	reviewed := must(r.Review(r.ctx, r.by, run.ID, 1, Verdict{Steps: []record.StepVerdict{{Step: 2}}, Note: "It refused 4711."}))
	r.equal("note", reviewed.Review.Note, "It refused ***.")
	r.equal("recorded note", must(record.Open(r.Folder(run))).Results.Cases[0].Review.Note, "It refused ***.")
}

func TestRowsKeepEveryAttempt(t *testing.T) {
	r := newRig(t, Options{})
	request := r.request(`name: "wrong\0", steps: [{API_REQUEST: /}, {ASSERT_STATUS: 404}]`, get("/")+", skip: later")
	request.Options.Retries = 1
	run := r.ends(must(r.Start(r.ctx, request)), record.Failed)
	steps := must(r.store.Steps(r.ctx, run, 1))
	last := steps[len(steps)-1]
	r.equal("steps", []any{len(steps), last.Attempt, last.Comparison.Observed.EN, last.Failure.Class, len(steps[0].Evidence)}, "[4 2 200 ASSERTION 1]")
	worst := must(r.store.Instances(r.ctx, run, store.InstanceFilter{Order: "worst"}, store.Paging{Limit: 2})).Items
	r.equal("order", []record.Status{worst[0].Status, worst[1].Status}, "[FAILED SKIPPED]")
}

func TestWaitsThatOverlapCountOnce(t *testing.T) {
	results := &record.Results{}
	for _, wait := range [][2]int64{{20, 30}, {0, 10}, {2, 4}, {5, 12}} {
		answer := &record.Event{At: time.UnixMilli(wait[1]), DurationMS: wait[1] - wait[0]}
		attempt := record.AttemptResult{Steps: []record.StepResult{{Type: "REQUEST_HUMAN", Event: answer}}}
		results.Cases = append(results.Cases, record.CaseResult{AttemptResult: attempt})
	}
	if got := waitingTime(results); got != 22*time.Millisecond {
		t.Errorf("got %s", got)
	}
}
