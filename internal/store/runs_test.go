package store

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"sentinel/internal/failure"
	"sentinel/internal/record"
)

func TestRunsAndTheirRows(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	const odd = "\x00 \\u0000 \\' ?"
	project, runs := Project{Name: "Shop"}, make([]Run, 2)
	err := s.Write(ctx, func(tx *Tx) error {
		err := tx.AddProject(ctx, &project)
		for i := range runs {
			runs[i] = Run{ProjectID: project.ID, Key: fmt.Sprint(i), Status: Queued, CreatedAt: time.Now()}
			err = errors.Join(err, tx.AddRun(ctx, &runs[i], RunInput{Sealed: []byte{1}}))
		}
		for _, status := range []record.Status{Running, record.Failed} {
			_, failed := tx.UpdateRun(ctx, project.ID, runs[0].ID, func(run *Run) error {
				run.Status = status
				return tx.PutRunRows(ctx, run, RunRows{
					Instances: []Instance{{Number: 1, Status: record.Passed}, {Number: 2, CaseID: 7, Status: status, Failure: failure.New("", "", odd, "")}},
					Steps:     []Step{{Instance: 2, Attempt: 1, Position: 1, Status: status, Page: odd}}, Anew: []int{1},
				})
			})
			err = errors.Join(err, failed)
		}
		for _, i := range []int{1, 0} {
			err = errors.Join(err, tx.PutLastResults(ctx, []LastResult{{CaseID: 7, RunID: runs[i].ID, At: time.Now()}}), tx.PutQuarantine(ctx, runs[0], fmt.Sprint(i)))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	listed, err1 := s.Runs(ctx, project.ID, RunFilter{}, Paging{Limit: 9})
	ofCase, err2 := s.Runs(ctx, project.ID, RunFilter{CaseID: 7, Status: []string{"FAILED"}}, Paging{Limit: 9})
	worst, err3 := s.Instances(ctx, runs[0], InstanceFilter{Order: "worst"}, Paging{Limit: 9})
	steps, err4 := s.Steps(ctx, runs[0], 2)
	last, err5 := one[LastResult](ctx, s.Reader, "case_id = 7")
	input, err6 := s.RunInput(ctx, runs[0])
	held, err7 := s.Quarantines(ctx)
	if err := errors.Join(err1, err2, err3, err4, err5, err6, err7); err != nil {
		t.Fatal(err)
	}
	if message, page := worst.Items[0].Failure.Summary.EN, steps[0].Page; message != odd || page != "\uFFFD"+odd[1:] {
		t.Errorf("stored %q, and read %q and %q", odd, message, page)
	}
	got := fmt.Sprintln(listed.Items[0].Place, ofCase.Total, worst.Items[0].Number, worst.Items[0].Revision, len(steps), steps[0].Status,
		last.RunID == runs[1].ID, len(input.Sealed), len(held), held[0].Reason)
	if want := "1 1 2 3 1 FAILED true 0 1 0\n"; got != want {
		t.Errorf("got %swant %s", got, want)
	}
}
