package quality

import (
	"cmp"
	"slices"

	"sentinel/internal/record"
)

// Recorded is a run's record, with its diagnoses by instance.
type Recorded struct {
	*record.Run
	Diagnoses map[int]Diagnosis
}

// caseKey tells a case from the others, across runs.
type caseKey struct {
	File, Name string
	Line       int // only where a file has several cases of one name, as masking can make them
}

// Assembled is a subject made from records.
type Assembled struct {
	Subject
	// These go with Cases.
	keys   []caseKey
	visits [][]visit
}

// visit is a run that planned a case.
type visit struct {
	*record.Run
	CaseRun
}

// version is a case as it was last loaded, and the results of its rows since it has been so.
type version struct {
	record.LeftOut
	rows map[int]rowResult // a case without data has row 0
}

type rowResult struct {
	Result
	run *record.Run
}

// Assemble makes the subject of one build's runs, oldest first. Everything in them counts as approved.
// A proof counts if its case has not changed since; of two, the later one does.
func Assemble(runs []Recorded, proofs []Proof) Assembled {
	var a Assembled
	versions, visits := map[caseKey]*version{}, map[caseKey][]visit{}
	for _, run := range runs {
		for _, loaded := range loadedCases(run) {
			if loaded.Planned != nil && loaded.Fingerprint == "" && len(runs)+len(proofs) > 1 { // only worth its time where there is something to match
				loaded.Fingerprint = loaded.Planned.Fingerprint()
			}
			known := versions[loaded.Key]
			if known == nil {
				a.keys = append(a.keys, loaded.Key)
			}
			if known == nil || known.Fingerprint != loaded.Fingerprint {
				known = &version{rows: map[int]rowResult{}}
				versions[loaded.Key] = known
			}
			if known.take(run, loaded); loaded.Planned != nil {
				visits[loaded.Key] = append(visits[loaded.Key], visit{run.Run, loaded.CaseRun})
			}
		}
	}
	verdictOf, cut := verdicts(proofs), map[*record.Run]bool{}
	labels := make([]record.LeftOut, len(a.keys))
	for i, key := range a.keys {
		v := versions[key]
		c := LeftOutCase(v.LeftOut)
		c.Result, c.Proof = v.worst(), verdictOf(v.LeftOut)
		c.Flaky = (len(visits[key]) > 1 || c.Result.Status == record.PassedWithRecovery) && stabilityOf(visits[key]).Flaky
		a.Cases, a.visits, labels[i] = append(a.Cases, c), append(a.visits, visits[key]), v.LeftOut
		for _, row := range v.rows {
			// The record's end is missing, and with it the seal that vouches for this pass.
			if row.Status.IsPass() && row.run.Results.Status == record.Interrupted {
				cut[row.run] = true
			}
		}
	}
	a.Requirements, a.RunsUnderWay = requirementsOf(runs, a.Cases, labels), len(cut)
	return a
}

// LeftOutCase is the case with no result.
func LeftOutCase(c record.LeftOut) Case {
	return Case{Name: c.Name, File: c.File, Scenario: c.Scenario, Priority: c.Priority, Covers: append([]string{}, c.Covers...)}
}

// loadedCase is a case that a run knew of. If all of it was left out, its CaseRun is zero.
type loadedCase struct {
	record.LeftOut
	CaseRun
	Key caseKey
}

// loadedCases lists a run's planned cases, and then those that it left out.
func loadedCases(run Recorded) (all []loadedCase) {
	inPart := map[caseKey]record.LeftOut{}
	for _, c := range run.Plan.LeftOut {
		if len(c.Rows) > 0 {
			inPart[caseKey{c.File, c.Name, c.Line}] = c
		}
	}
	for _, caseRun := range CaseRuns(run.Results, run.Diagnoses, len(inPart) > 0) {
		labels, partial := inPart[caseKey{caseRun.Planned.File, caseRun.Planned.Name, caseRun.Planned.Line}]
		if !partial {
			labels = caseRun.Planned.Labels()
		}
		all = append(all, loadedCase{LeftOut: labels, CaseRun: caseRun})
	}
	for _, c := range run.Plan.LeftOut {
		if len(c.Rows) == 0 {
			all = append(all, loadedCase{LeftOut: c})
		}
	}
	named, taken := map[caseKey]int{}, map[caseKey]bool{}
	for _, c := range all {
		named[caseKey{File: c.File, Name: c.Name}]++
	}
	for i := range all {
		key := caseKey{File: all[i].File, Name: all[i].Name}
		if named[key] > 1 {
			for key.Line = all[i].Line; taken[key]; { // a whole file may be one line
				key.Line++
			}
			taken[key] = true
		}
		all[i].Key = key
	}
	return all
}

func (v *version) take(run Recorded, loaded loadedCase) {
	v.LeftOut = loaded.LeftOut
	for _, row := range loaded.Rows {
		if _, known := v.rows[row]; !known {
			v.rows[row] = rowResult{}
		}
	}
	for _, instance := range loaded.Instances {
		diagnosis, standing := run.Diagnoses[instance.Instance], v.rows[instance.Row]
		result := Result{Status: instance.Status, Instance: instance.Instance, Cause: diagnosis.Cause, Group: diagnosis.Group}
		if instance.Attempt > 0 && result.Replaces(standing.Result) {
			standing = rowResult{result, run.Run}
		}
		v.rows[instance.Row] = standing
	}
}

// worst is the result of the worst row. One that has none is worse than any pass.
func (v *version) worst() Result {
	var results []Result
	for _, row := range v.rows {
		results = append(results, row.Result)
	}
	if len(results) == 0 {
		return Result{}
	}
	return slices.MinFunc(results, func(a, b Result) int {
		return cmp.Or(a.Status.Rank()-b.Status.Rank(), a.Instance-b.Instance, cmp.Compare(a.Group, b.Group))
	})
}

// verdicts finds a case's proof by what the case does, so that renaming a weak case does not clear it.
func verdicts(proofs []Proof) func(record.LeftOut) Verdict {
	byName, renamed := map[[2]string]Verdict{}, map[string]Verdict{}
	for _, proof := range proofs {
		if byName[[2]string{proof.Fingerprint, proof.Name}] = proof.Verdict; renamed[proof.Fingerprint] != Weak {
			renamed[proof.Fingerprint] = proof.Verdict
		}
	}
	return func(c record.LeftOut) Verdict {
		return cmp.Or(byName[[2]string{c.Fingerprint, c.Name}], renamed[c.Fingerprint])
	}
}

// ResultsOf gives each of a's cases its result in another build, for Compare.
func (a Assembled) ResultsOf(other Assembled) func(*Case) Result {
	then, results := map[caseKey]Result{}, map[*Case]Result{}
	for i, key := range other.keys {
		then[key] = other.Cases[i].Result
	}
	for i, key := range a.keys {
		results[&a.Cases[i]] = then[key]
	}
	return func(c *Case) Result { return results[c] }
}

func stabilityOf(visits []visit) Stability {
	var history []Outcome
	for _, v := range visits {
		if outcome, decided := v.Outcome(v.Plan.Settings.Build); decided {
			history = append(history, outcome)
		}
	}
	return Measure(history)
}

// Candidates are the cases with what the runs have shown of them, for Select.
func (a Assembled) Candidates() []Candidate {
	candidates := make([]Candidate, len(a.Cases))
	for i, visits := range a.visits {
		candidates[i] = Candidate{Case: &a.Cases[i], Stability: stabilityOf(visits)}
		for _, v := range slices.Backward(visits) { // a run that did not pass may not have got to all its calls
			if candidates[i].Calls = append(candidates[i].Calls, v.CallsOf(v.Instances[0])...); v.Result.Status.IsPass() {
				break
			}
		}
	}
	return candidates
}

// Instances gives those of each case in the last run that planned it.
func (a Assembled) Instances() map[*Case][]*record.CaseResult {
	instances := make(map[*Case][]*record.CaseResult, len(a.Cases))
	for i, visits := range a.visits {
		if len(visits) > 0 {
			instances[&a.Cases[i]] = visits[len(visits)-1].Instances
		}
	}
	return instances
}
