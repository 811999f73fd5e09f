package dispatch

import (
	"encoding/json"
	"strings"
	"testing"

	"sentinel/internal/library"
	"sentinel/internal/record"
	"sentinel/internal/store"
)

// stored saves cases, each the inside of a YAML map, and asks for them in a new environment.
func (r *rig) stored(cases ...string) Request {
	for _, text := range cases {
		must(r.options.Library.SaveCase(r.ctx, r.by, store.SeenVersion{}, library.CaseText{Text: "{" + text + "}", Path: "a.case.yaml"}))
	}
	bundle := must(r.options.Library.Bundle(r.ctx, r.by.ProjectID, library.Selection{Drafts: true}))
	return in(r.environment(store.EnvironmentSettings{Name: "staging"}), Request{By: r.by, Bundle: bundle, Options: RunOptions{Workers: 1}})
}

func (r *rig) verdicts(ids ...int64) (verdicts []string) {
	for _, id := range ids {
		for _, proof := range must(r.store.CaseProofs(r.ctx, r.by.ProjectID, id)) {
			verdicts = append(verdicts, string(proof.Verdict))
		}
	}
	return verdicts
}

func TestAProofTakesASlotAndKeepsWhatItFinishedWhenStopped(t *testing.T) {
	r := newRig(t, Options{})
	job := must(r.Prove(r.ctx, r.stored(get("/first"), get("/hold/a")+", cleanup: [{API_REQUEST: /clean}]", get("/never")+", skip: later")))
	r.next()
	r.gate("a") <- struct{}{} // its clean run
	r.next()
	run := r.start(get("/next"))
	job = r.await(job, func(job store.Run) bool { return job.Status == store.Running && job.Proof.Weak == 1 })
	r.equal("the run behind it", r.now(run).Place, 1)
	must(r.Stop(r.ctx, r.by, job.ID))
	job = r.ends(job, record.Cancelled)
	r.ends(run, record.Passed)
	paths := r.paths()
	r.equal("last requests", paths[len(paths)-3:], "[/hold/a /clean /next]")
	r.equal("what is left", []any{r.verdicts(1, 2, 3), job.Proof.Skips, job.Failure, r.workLeft()}, "[[WEAK] [{3 get later}] <nil> 0]")
}

func TestAProofThatACrashCutIsNeverReplayed(t *testing.T) {
	r := newRig(t, Options{})
	request := r.stored(get("/hold/a"))
	cut, queued := must(r.Prove(r.ctx, request)), must(r.Prove(r.ctx, request))
	r.next()
	cut = r.await(cut, func(job store.Run) bool { return job.Status == store.Running })
	r.ok(r.Close())
	r.equal("cause", r.ends(cut, record.Cancelled).Failure.Code, shutDown)
	r.ok(r.update(cut, func(_ *store.Tx, row *store.Run) error { *row = cut; return nil }))
	close(r.gate("a"))
	r.restart()
	r.equal("cause", r.ends(cut, record.Interrupted).Failure.Code, "server-ended")
	r.ends(queued, store.Done)
	r.equal("the job of the proof", must(r.store.CaseProofs(r.ctx, r.by.ProjectID, 1))[0].JobID, queued.ID)
}

func TestAProofLearnsNoTestDataAndShowsNoSecret(t *testing.T) {
	r := newRig(t, Options{})
	request := r.stored(`name: pets, steps: [API_REQUEST: "/pets?key={{secret:KEY}}", ASSERT_STATUS: 200]`)
	environment := store.Environment{ID: request.EnvironmentID}
	r.setSecret(environment, "KEY", "hush-hush-41")
	learned := func() int { return len(must(r.store.TestData(r.ctx, environment.ID))) }
	r.ends(must(r.Prove(r.ctx, request)), store.Done)
	shown := string(must(json.Marshal(must(r.store.CaseProofs(r.ctx, r.by.ProjectID, 1)))))
	r.equal("learned, and shown", []any{learned(), strings.Contains(shown, "hush"), r.verdicts(1)}, "[0 false [WEAK]]")
	r.ends(must(r.Start(r.ctx, request)), record.Passed)
	r.equal("learned by a run", learned(), 1)
}

func TestAFileThatChangesWhileARunWaitsMakesItsPassStale(t *testing.T) {
	r := newRig(t, Options{})
	r.start(get("/hold/a"))
	r.next()
	must(r.options.Library.PutFile(r.ctx, r.by, "go.flow.yaml", 0, []byte("steps: [API_REQUEST: /old]")))
	run := must(r.Start(r.ctx, r.stored("name: a, steps: [USE: go, ASSERT_STATUS: 200]")))
	must(r.options.Library.PutFile(r.ctx, r.by, "go.flow.yaml", 1, []byte("steps: [API_REQUEST: /new]")))
	close(r.gate("a"))
	r.ends(run, record.Passed)
	r.equal("stale", must(r.store.Case(r.ctx, r.by.ProjectID, 1)).LastResult.Stale, true)
}
