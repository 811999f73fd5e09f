package quality

import (
	"slices"

	"sentinel/internal/record"
)

// CaseRun is what one run says about one case, all its rows together.
type CaseRun struct {
	Planned   *record.Case
	Instances []*record.CaseResult
	// Result is zero if the run says too little: it never reached the case, or passed only some of its rows.
	Result Result
}

// CaseRuns gathers a run's instances by case. Diagnoses are by instance. With someRows, rows of the data were left out.
func CaseRuns(results *record.Results, diagnoses map[int]Diagnosis, someRows bool) (runs []CaseRun) {
	for i := range results.Cases {
		instance := &results.Cases[i]
		if len(runs) == 0 || runs[len(runs)-1].Planned != instance.Case {
			runs = append(runs, CaseRun{Planned: instance.Case})
		}
		runs[len(runs)-1].Instances = append(runs[len(runs)-1].Instances, instance)
	}
	for i := range runs {
		run := &runs[i]
		worst := slices.MinFunc(run.Instances, func(a, b *record.CaseResult) int { return a.Status.Rank() - b.Status.Rank() })
		reached := slices.ContainsFunc(run.Instances, func(instance *record.CaseResult) bool { return instance.Attempt > 0 })
		if diagnosis := diagnoses[worst.Instance]; reached && (!someRows || !worst.Status.IsPass()) {
			run.Result = Result{Status: worst.Status, Instance: worst.Instance, Cause: diagnosis.Cause, Group: diagnosis.Group}
		}
	}
	return runs
}

// Case is the planned case with its result.
func (r CaseRun) Case() Case {
	c := r.Planned
	return Case{Name: c.Name, File: c.File, Scenario: c.Scenario, Priority: c.Priority, Covers: c.AllCovers(), Result: r.Result}
}

// Outcome is the run as a part of the case's history, if it passed or failed.
func (r CaseRun) Outcome(build string) (outcome Outcome, decided bool) {
	if !decides(r.Result.Status) {
		return outcome, false
	}
	outcome = Outcome{
		Run: r.Result.Run, Instance: r.Result.Instance, Build: build, Status: r.Result.Status, Cause: r.Result.Cause,
		Fingerprint: r.Planned.Fingerprint(), Locators: r.Planned.LocatorPrint(),
	}
	for _, instance := range r.Instances {
		outcome.DurationMS += instance.DurationMS
		outcome.Retried = outcome.Retried || len(instance.Earlier) > 0
		// A recovery that took no second attempt was made within the first.
		outcome.Healed = outcome.Healed || instance.Status == record.PassedWithRecovery && len(instance.Earlier) == 0
	}
	return outcome, true
}
