package prove

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"sentinel/internal/engine"
	"sentinel/internal/lang"
	"sentinel/internal/quality"
	"sentinel/internal/record"
	"sentinel/internal/testcase"
)

// subject is one case on its way to a verdict.
type subject struct {
	c       *testcase.Case
	planned *record.Case // as the clean round recorded it
	rows    []*row
	awaited int // how many of its runs are still to end
	proof   *quality.Proof
}

// row is the runs of one data row, or of a case that has none.
type row struct {
	data          []testcase.Row // that row, or nil
	before, after *run
	// later is all that follow the first, in order: the faulted ones, clean ones between them, and after.
	later []*run
}

// run is one instance of a round.
type run struct {
	subject  *subject
	row      *row
	fault    *fault // nil in a clean run
	label    string
	trial    *engine.Trial
	instance int                // in the round of faults
	result   *record.CaseResult // nil until it has ended
}

func newSubject(c *testcase.Case) *subject {
	s := &subject{c: c}
	for i := range max(len(c.Rows), 1) {
		r := &row{data: c.Rows[i:min(i+1, len(c.Rows))]}
		r.before = &run{subject: s, row: r, trial: &engine.Trial{}}
		s.rows = append(s.rows, r)
	}
	return s
}

// planRuns lists the runs that are to follow the first clean ones, if those passed.
func (s *subject) planRuns() (runs []*run) {
	if slices.ContainsFunc(s.rows, func(r *row) bool { return !r.before.passed() }) {
		return nil
	}
	for _, r := range s.rows {
		usual := map[int]time.Duration{}
		for _, step := range r.before.result.Steps {
			usual[step.Number] = time.Duration(step.DurationMS) * time.Millisecond
		}
		actions := r.before.trial.Actions
		faults := faultsOf(s.planned.Steps, actions)
		mayLeaveData := slices.ContainsFunc(slices.Collect(maps.Values(actions)), func(a *engine.Action) bool { return writes(a.Requests) })
		for i, f := range faults {
			note := lang.Textf("a fault was injected: %s", "已注入故障：%s", f.description())
			trial := &engine.Trial{Step: f.step, Fault: f.injection, Note: note, Usual: usual}
			r.later = append(r.later, &run{subject: s, row: r, fault: &f, label: f.id, trial: trial})
			// A run that fails half way may leave something that fails the next, which would pass for a catch and may use the evidence up.
			if mayLeaveData && i+1 < len(faults) && faults[i+1].step != f.step {
				r.later = append(r.later, &run{subject: s, row: r, label: fmt.Sprintf("clean after step %d", f.step), trial: &engine.Trial{}})
			}
		}
		r.after = &run{subject: s, row: r, label: "clean again", trial: &engine.Trial{}}
		r.later = append(r.later, r.after)
		runs = append(runs, r.later...)
	}
	s.awaited = len(runs)
	return runs
}

// asCase is the case as this run's record shows it. Its name gives it mock values of its own, and it covers nothing.
// A row's runs never overlap, since a case that may run beside others need not be able to run beside itself.
func (r *run) asCase() *testcase.Case {
	c := *r.subject.c
	c.Name, c.Rows, c.Covers, c.Follows = c.Name+" ["+r.label+"]", r.row.data, nil, r != r.row.later[0]
	return &c
}

func (r *run) passed() bool { return r.result != nil && r.result.Status == record.Passed }

// place names the run's row, for the start of a message.
func (r *run) place() lang.Text {
	if len(r.row.data) == 0 {
		return lang.Text{}
	}
	return lang.Textf("row %d: ", "第 %d 行：", r.row.data[0].Number)
}
