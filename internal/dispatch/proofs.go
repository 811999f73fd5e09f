package dispatch

import (
	"context"
	"errors"
	"slices"
	"time"

	"sentinel/internal/engine"
	"sentinel/internal/failure"
	"sentinel/internal/prove"
	"sentinel/internal/quality"
	"sentinel/internal/record"
	"sentinel/internal/settings"
	"sentinel/internal/store"
	"sentinel/internal/testcase"
)

// Prove queues a job that proves stored cases in an environment. It is queued, isolated, stopped and recovered as a run is.
func (d *Dispatcher) Prove(ctx context.Context, request Request) (store.Run, error) {
	switch {
	case request.EnvironmentID == 0 || len(request.Bundle.Cases) == 0:
		return store.Run{}, failure.New(failure.Data, "no-environment", "a proof is of stored cases, in one of the project's environments",
			"证明只能针对已保存的用例，并在项目的某个环境中进行")
	case request.Options.Row != 0 || len(request.Options.Tags)+len(request.Options.Names) > 0:
		return store.Run{}, failure.New(failure.Data, "whole-cases", "a proof is of whole cases, so it takes no row, tags or names",
			"证明针对完整的用例，不能指定行、标签或名称").Try("choose the cases by their IDs or by a filter", "请用 ID 或筛选条件选择用例")
	}
	request.Options.Build, request.Options.Unattended = "", true
	return d.enqueue(ctx, request, &store.ProofProgress{Cases: len(request.Bundle.Cases)})
}

func refuseProtected(environment store.EnvironmentSettings) error {
	return failure.New(failure.Policy, "protected", "%q is protected, and faults are never injected there", "环境 %q 受保护，不能在其中注入故障", environment.Name).
		Try("prove the cases in another environment", "请在其他环境中证明这些用例")
}

// proving is what a proof job has that a run has not.
type proving struct {
	job     prove.Job
	origins map[*testcase.Case]store.CaseProof // each with all but the proof
	ran     bool
}

// unstoredProofs is what a proof job's rows do not say yet.
type unstoredProofs struct {
	progress store.ProofProgress // without the verdicts, which are counted as they are stored
	proofs   []store.CaseProof
}

// mostSkips bounds the reasons that a job lists.
const mostSkips = 20

func (a *activeRun) prepareProof(cases []*testcase.Case, resolved *settings.Resolved, host engine.Host) error {
	input, err := a.d.store.RunInput(a.stop, a.run)
	if err != nil {
		return err
	}
	// The runs made for a proof leave nothing behind: their records go with the work folder, and what they saw is not learned.
	a.teach, host.Learner, host.Live, resolved.Protected = nil, nil, false, a.run.Protected
	p := &proving{origins: map[*testcase.Case]store.CaseProof{}, job: prove.Job{
		Folder: a.d.workFolder(a.run.Key, "proof"), ID: a.run.Key, Version: a.d.options.Version, Cases: cases, Settings: resolved, Host: host,
	}}
	var skips []store.SkippedCase
	for i, c := range cases {
		origin := a.rows.origins[i]
		p.origins[c] = store.CaseProof{
			ProjectID: a.run.ProjectID, CaseID: origin.ID, Version: origin.Version, Footing: input.Footings[origin.ID],
			JobID: a.run.ID, Environment: a.run.Environment, ProvedBy: a.run.StartedBy,
		}
		if c.Skip != "" {
			skips = append(skips, store.SkippedCase{ID: origin.ID, Name: host.Masker.Text(c.Name), Why: host.Masker.Text(c.Skip)})
		}
	}
	p.job.Progress = func(progress prove.Progress) { p.take(a.rows, progress) }
	a.rows.change(func() {
		a.rows.begun, a.rows.unstored.progress = true, store.ProofProgress{Skipped: len(skips), Skips: skips[:min(len(skips), mostSkips)]}
	})
	a.proving = p
	return nil
}

func (p *proving) take(rows *follower, progress prove.Progress) {
	var finished []store.CaseProof
	if progress.Proof != nil {
		c := p.job.Cases[slices.IndexFunc(p.job.Cases, func(c *testcase.Case) bool { return c.Name == progress.Proof.Name && c.File == progress.Proof.File })]
		proof := p.origins[c]
		proof.Proof, proof.ProvedAt, proof.Places = *progress.Proof, time.Now(), p.placesOf(c, progress.Proof.Faults)
		finished = append(finished, proof)
	}
	rows.change(func() {
		unstored := &rows.unstored
		unstored.progress.Done, unstored.progress.Planned, unstored.proofs = progress.Done, progress.Planned, append(unstored.proofs, finished...)
	})
}

// placesOf finds the item of the case's text that each fault's step came from.
func (p *proving) placesOf(c *testcase.Case, faults []quality.Fault) map[string]store.StepPlace {
	planned := engine.Prepare([]*testcase.Case{c}, p.job.Settings.Engine, p.job.Host.Masker, p.job.Host.Secret).Planned[0].Steps
	written := slices.Concat(c.Setup, c.Steps, c.Cleanup)
	var places []store.StepPlace // by planned step
	for _, step := range planned {
		if step.Depth > 0 {
			places = append(places, places[len(places)-1])
		} else {
			places, written = append(places, store.StepPlace{Phase: string(step.Phase), Item: written[0].Item}), written[1:]
		}
	}
	byFault := map[string]store.StepPlace{}
	for _, fault := range faults {
		if fault.Step >= 1 && fault.Step <= len(places) {
			byFault[fault.ID] = places[fault.Step-1]
		}
	}
	return byFault
}

// run returns what cut the job short, unless that was a stop.
func (p *proving) run(stop, abort context.Context) error {
	_, released, err := prove.Run(stop, abort, p.job)
	<-released // whether the browser has gone is for release to find out
	if p.ran = err == nil && stop.Err() == nil; stop.Err() != nil && errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

func (p *proving) status(cause *failure.Failure, stopped bool) record.Status {
	switch {
	case p.ran:
		return store.Done
	case stopped && (cause == nil || cause.Code == shutDown):
		return record.Cancelled
	}
	return record.Interrupted
}

// store keeps each proof as soon as it is known, so that a stop or a crash loses only the unfinished ones.
func (u unstoredProofs) store(ctx context.Context, tx *store.Tx, job *store.ProofProgress) error {
	job.Done, job.Planned, job.Skipped, job.Skips = u.progress.Done, u.progress.Planned, u.progress.Skipped, u.progress.Skips
	for _, proof := range u.proofs {
		verdict, err := tx.PutProof(ctx, proof)
		if err != nil {
			return err
		}
		job.Count(verdict)
	}
	return nil
}
