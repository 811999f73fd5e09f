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

// refuseProtected also refuses an environment that may reach a protected one's site under another name.
func (d *Dispatcher) refuseProtected(ctx context.Context, environment store.EnvironmentSettings) error {
	protected, err := d.store.ProtectedEnvironments(ctx)
	reaches := func(other store.Environment) bool {
		return sharesOrigin(environment, store.EnvironmentSettings{WebURL: other.WebURL, APIURL: other.APIURL})
	}
	if err != nil || !environment.Protected && !slices.ContainsFunc(protected, reaches) {
		return err
	}
	return failure.New(failure.Policy, "protected", "%q is protected, or may reach the site of an environment that is, so no fault is injected there",
		"环境 %q 受保护，或可以访问某个受保护环境的站点，不能在其中注入故障", environment.Name).Try("prove the cases in another environment", "请在其他环境中证明这些用例")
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
	a.teach, host.Live, resolved.Protected = nil, false, a.run.Protected
	p := &proving{origins: map[*testcase.Case]store.CaseProof{}, job: prove.Job{
		Folder: a.d.workFolder(a.run.Key, "proof"), ID: a.run.Key, Version: a.d.options.Version, Cases: cases, Settings: resolved, Host: host,
	}}
	for i, c := range cases {
		origin := a.rows.origins[i]
		p.origins[c] = store.CaseProof{
			ProjectID: a.run.ProjectID, CaseID: origin.ID, Version: origin.Version, Footing: input.Footings[origin.ID],
			JobID: a.run.ID, Environment: a.run.Environment, ProvedBy: a.run.StartedBy,
		}
	}
	p.job.Progress = func(progress prove.Progress) { a.rows.change(func() { p.take(&a.rows.unstored, progress) }) }
	a.rows.change(func() { a.rows.begun = true })
	a.proving = p
	return nil
}

func (p *proving) take(into *unstoredProofs, progress prove.Progress) {
	job, proof := &into.progress, p.origins[progress.Case]
	job.Done, job.Planned = progress.Done, progress.Planned
	if progress.Proof != nil {
		proof.Proof, proof.ProvedAt, proof.Places = *progress.Proof, time.Now(), placesOf(progress.Case, progress.Steps, progress.Proof.Faults)
		into.proofs = append(into.proofs, proof)
	} else if progress.Skip != "" {
		if job.Skipped++; job.Skipped <= mostSkips {
			mask := p.job.Host.Masker.Text
			job.Skips = append(job.Skips, store.SkippedCase{ID: proof.CaseID, Name: mask(progress.Case.Name), Why: mask(progress.Skip)})
		}
	}
}

// placesOf finds the item of the case's text that each fault's proposal follows. There is none if that item, a sentence or a flow,
// goes on to another action first.
func placesOf(c *testcase.Case, planned []record.Step, faults []quality.Fault) map[string]store.StepPlace {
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
		if fault.ProposalAfter == 0 {
			continue
		}
		place, next := places[fault.ProposalAfter-1], fault.ProposalAfter
		for next < len(places) && places[next] == place && planned[next].Asserts {
			next++
		}
		if next == len(places) || places[next] != place {
			byFault[fault.ID] = place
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
