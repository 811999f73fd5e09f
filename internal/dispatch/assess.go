package dispatch

import (
	"slices"

	"sentinel/internal/library"
	"sentinel/internal/quality"
	"sentinel/internal/record"
	"sentinel/internal/store"
	"sentinel/internal/triage"
)

// assessed is an ended run's record with what it means for its cases. That takes reading its evidence, so no transaction waits for it.
type assessed struct {
	*record.Run
	diagnoses map[int]quality.Diagnosis
	cases     []store.TestedCase
	// recognised are the sent cases that it decided as stored ones.
	recognised []store.CaseKey
}

// assess gives nil for a run that has no record.
func (d *Dispatcher) assess(run store.Run, recorded *record.Run) (*assessed, error) {
	if recorded == nil {
		return nil, nil
	}
	instances, err := d.store.InstanceOutcomes(d.life, run)
	if err != nil {
		return nil, err
	}
	input, err := d.store.RunInput(d.life, run)
	if err != nil {
		return nil, err
	}
	origins, drafts := map[int]store.Instance{}, map[int64]bool{}
	for _, instance := range instances {
		origins[instance.Number] = instance
	}
	for _, c := range input.Bundle.Cases {
		drafts[c.ID] = !c.Approved
	}
	a := &assessed{Run: recorded}
	a.diagnoses = triage.Diagnose(recorded, func(result *record.CaseResult) []quality.Outcome {
		key := store.KeyOf(&quality.Case{ID: origins[result.Instance].CaseID, File: result.File, Name: result.Name})
		known, _ := d.store.Histories(d.life, run.EnvironmentID, []store.CaseKey{key}) // without it a diagnosis only has less to go on
		return slices.DeleteFunc(known[key].Outcomes, func(outcome quality.Outcome) bool { return outcome.Run >= run.ID })
	})
	if !run.FeedsGate {
		return a, nil
	}
	for _, caseRun := range quality.CaseRuns(recorded.Results, a.diagnoses, run.Row != 0) {
		origin := origins[caseRun.Instances[0].Instance]
		if caseRun.Result.Status != "" {
			caseRun.Result.Run = run.ID
		}
		tested := store.TestedCase{Case: caseRun.Case(), Version: origin.CaseVersion, Footing: input.Footings[origin.CaseID]}
		// Trying a draft out says nothing about how steady the approved case is.
		if outcome, decided := caseRun.Outcome(run.Build); decided && !drafts[origin.CaseID] {
			tested.Outcome, tested.Calls = &outcome, recorded.CallsOf(caseRun.Instances[0])
		}
		if tested.Outcome != nil && origin.CaseID != 0 && len(input.Bundle.Cases) == 0 {
			a.recognised = append(a.recognised, store.KeyOf(&tested.Case))
		}
		tested.ID = origin.CaseID
		a.cases = append(a.cases, tested)
	}
	if len(input.Bundle.Cases) > 0 || len(recorded.Plan.LeftOut) == 0 {
		return a, nil
	}
	approved, err := d.store.ApprovedPaths(d.life, run.ProjectID)
	for _, left := range recorded.Plan.LeftOut {
		stored := slices.ContainsFunc(approved[left.Name], func(path string) bool { return library.LiesAt(left.File, path) })
		if len(left.Rows) == 0 && !stored { // a stored case is waited for in any event
			a.cases = append(a.cases, store.TestedCase{Case: quality.LeftOutCase(left)})
		}
	}
	return a, err
}

func (a *assessed) lastResults(run store.Run) (results []store.LastResult) {
	for _, c := range a.cases {
		if c.ID != 0 && c.Result.Status != "" {
			results = append(results, store.LastResult{
				CaseID: c.ID, CaseVersion: c.Version, RunID: run.ID, Instance: c.Result.Instance, Status: c.Result.Status, At: run.FinishedAt,
				Footing: c.Footing,
			})
		}
	}
	return results
}
