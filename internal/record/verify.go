package record

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
)

// Verification is what Verify found. A record is sound if there are no Problems.
type Verification struct {
	Problems []string `json:"problems"`
	// Unrepeated names the comparisons whose values were masked or shortened, and so are taken as recorded.
	Unrepeated []string `json:"unrepeated"`
	Status     Status   `json:"status,omitempty"` // the run's, recomputed; empty if the chain is broken
	Instances  int      `json:"instances"`
	Events     int      `json:"events"`
	Evidence   int      `json:"evidence"`
	Repeated   int      `json:"repeated"` // comparisons
	// Reviews names the instances whose status rests on a person's verdict.
	Reviews []string `json:"reviews,omitempty"`
}

// Verify checks a run's folder against itself. The error is for a folder that cannot be read as a run at all.
func Verify(dir string) (*Verification, error) {
	v := &Verification{Problems: []string{}, Unrepeated: []string{}}
	run, err := Open(dir)
	if damage, ok := errors.AsType[*DamageError](err); ok {
		v.problem("%v", damage)
		return v, nil
	} else if err != nil {
		return nil, err
	}
	v.Status, v.Instances, v.Events = run.Results.Status, len(run.Results.Cases), len(run.Events)
	if v.Status == Interrupted {
		v.problem("%s does not end with the closing event: the run was cut short, or the end of the file is lost", EventsFile)
	}
	v.checkRecord(run)
	return v, v.checkResults(run)
}

// OpenSound is Open that also checks the evidence and repeats the comparisons. It reads no report, and takes a cut run as it stands.
func OpenSound(dir string) (*Run, error) {
	run, err := Open(dir)
	if err != nil {
		return nil, err
	}
	v := &Verification{Status: run.Results.Status}
	if v.checkRecord(run); len(v.Problems) > 0 {
		return nil, &DamageError{File: dir, Cause: v.Problems[0] + "\ntry: `sentinel verify` lists all that is wrong"}
	}
	return run, nil
}

func (v *Verification) checkRecord(run *Run) {
	v.checkEvidence(run)
	for i := range run.Results.Cases {
		result := &run.Results.Cases[i]
		if result.Review != nil {
			v.Reviews = append(v.Reviews, fmt.Sprintf("%s is %s, by %s", result.describe(), result.Status, result.Review.Person))
		}
		for _, attempt := range append(slices.Clip(result.Earlier), result.AttemptResult) {
			v.checkComparisons(result, attempt.Events)
		}
	}
}

func (v *Verification) problem(format string, args ...any) {
	v.Problems = append(v.Problems, fmt.Sprintf(format, args...))
}

func (v *Verification) checkEvidence(run *Run) {
	recorded := map[string]int64{} // how many bytes of each shared file the events account for
	said := map[string]bool{}
	for i := range run.Events {
		for _, evidence := range run.Events[i].Evidence {
			v.Evidence++
			if _, err := run.ReadEvidence(evidence); err != nil && !said[err.Error()] {
				said[err.Error()] = true
				v.problem("%v", err)
			}
			if evidence.Line > 0 && evidence.Inside() {
				recorded[evidence.Path] += evidence.Size
			}
		}
	}
	if v.Status == Interrupted {
		return // evidence is written before its event
	}
	for _, name := range slices.Sorted(maps.Keys(recorded)) {
		if info, err := os.Lstat(filepath.Join(run.Dir, name)); err == nil && info.Size() > recorded[name] {
			v.problem("%s holds more than was recorded", name)
		}
	}
}

func (v *Verification) checkComparisons(result *CaseResult, events []*Event) {
	for _, event := range events {
		if event.Kind != StepFinished || event.Check == nil {
			continue
		}
		where := fmt.Sprintf("%s, step %d (%s:%d)", result.describe(), event.Step, EventsFile, event.Seq)
		if event.Unplanned != nil {
			where = fmt.Sprintf("%s, a %s step (%s:%d)", result.describe(), event.Unplanned.Phase, EventsFile, event.Seq)
		}
		if event.Altered {
			v.Unrepeated = append(v.Unrepeated, where)
			continue
		}
		v.Repeated++
		// A failed step's comparison may well hold: a negative assertion also needs a page that has settled.
		if event.contradictsItself() {
			v.problem("%s is recorded as passed, but its comparison does not hold", where)
		}
	}
}

func (v *Verification) checkResults(run *Run) error {
	var want bytes.Buffer
	if err := run.Results.WriteJSON(&want); err != nil {
		return err
	}
	got, err := os.ReadFile(filepath.Join(run.Dir, ResultsFile))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		v.problem("%s is missing: `sentinel report` rebuilds it", ResultsFile)
	case err != nil:
		return err
	case !bytes.Equal(got, want.Bytes()):
		v.problem("%s does not follow from the record: %s", ResultsFile, difference(run.Results, got, want.Bytes()))
	}
	return nil
}

// difference names the first thing that matters in which two results files differ.
func difference(results *Results, got, want []byte) string {
	var claimed, actual Results
	if errors.Join(decode(got, &claimed), decode(want, &actual)) != nil {
		return "it is damaged"
	}
	if len(claimed.Cases) != len(actual.Cases) {
		return fmt.Sprintf("it lists %d cases, and the record has %d", len(claimed.Cases), len(actual.Cases))
	}
	for i, c := range claimed.Cases {
		if c.Status != actual.Cases[i].Status {
			return fmt.Sprintf("it says that %s is %q, and the record says %q", results.Cases[i].describe(), c.Status, actual.Cases[i].Status)
		}
	}
	if claimed.Status != actual.Status {
		return fmt.Sprintf("it says that the run is %q, and the record says %q", claimed.Status, actual.Status)
	}
	for i, c := range claimed.Cases {
		if !reflect.DeepEqual(c, actual.Cases[i]) {
			return "the entry of " + results.Cases[i].describe() + " was changed"
		}
	}
	return "it was edited or reformatted"
}

func (c *CaseResult) describe() string {
	if c.Row == 0 {
		return fmt.Sprintf("%q", c.Name)
	}
	return fmt.Sprintf("%q row %d", c.Name, c.Row)
}
