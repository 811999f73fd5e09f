package store

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"sentinel/internal/quality"
	"sentinel/internal/record"
)

func TestTheResultThatStandsInABuild(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	const pass, fail, stop = record.Passed, record.Failed, record.Cancelled
	histories := []struct {
		first, second, want record.Status
	}{{fail, pass, pass}, {pass, fail, fail}, {fail, stop, fail}, {pass, stop, stop}, {pass, "", pass}, {"", "", ""}}
	project, runs := Project{Name: "Shop"}, make([]Run, 2)
	var cases []*Case
	err := s.Write(ctx, func(tx *Tx) error {
		err := tx.AddProject(ctx, &project)
		by, environment := Actor{ProjectID: project.ID}, Environment{ProjectID: project.ID, EnvironmentSettings: EnvironmentSettings{Name: "staging"}}
		err = errors.Join(err, tx.AddEnvironment(ctx, &environment))
		for i := range runs {
			runs[i] = Run{ProjectID: project.ID, EnvironmentID: environment.ID, Build: "1", Key: fmt.Sprint(i), Status: fail, CreatedAt: time.Now()}
			err = errors.Join(err, tx.JoinBuild(ctx, &runs[i]), tx.AddRun(ctx, &runs[i], RunInput{}))
		}
		// Each history twice: its runs end in the order in which they began, and in the other.
		for i := range 2 * len(histories) {
			c := &Case{}
			cases = append(cases, c)
			err = errors.Join(err, tx.SaveCases(ctx, by, []CaseEdit{{Case: c, Facts: CaseFacts{Covers: []string{"A.1"}}}}))
			for _, n := range []int{i % 2, 1 - i%2} {
				status := []record.Status{histories[i/2].first, histories[i/2].second}[n]
				tested := TestedCase{Case: quality.Case{ID: c.ID, Result: quality.Result{Status: status}}, Version: 1}
				tested.Outcome = &quality.Outcome{Run: runs[n].ID, Status: status, Build: "1"}
				err = errors.Join(err, tx.PutTestedCases(ctx, runs[n], []TestedCase{tested}))
			}
		}
		return errors.Join(err, tx.SetCaseStatus(ctx, by, cases, Approved), tx.SaveCases(ctx, by, []CaseEdit{{Case: cases[0]}}),
			tx.SaveDefect(ctx, by, &Defect{DefectFields: DefectFields{Cases: []int64{11, 2}}}))
	})
	build, err1 := s.Build(ctx, project.ID, BuildFilter{Label: "1"})
	standing, err2 := s.Standing(ctx, project.ID, build)
	of1, err3 := s.Defects(ctx, project.ID, DefectFilter{CaseID: 1}, Paging{})
	of2, err4 := s.Defects(ctx, project.ID, DefectFilter{CaseID: 2}, Paging{})
	if err := errors.Join(err, err1, err2, err3, err4); err != nil || len(standing.Cases) != len(cases) || of1.Total != 0 || of2.Total != 1 {
		t.Fatal(err, standing, of1, of2)
	}
	for _, c := range standing.Cases {
		if history := histories[(c.ID-1)/2]; c.Result.Status != history.want || len(c.Covers) != 1 || c.ID <= 4 && !c.Flaky {
			t.Errorf("%v gives %+v", history, c)
		}
	}
}
