package store

import (
	"errors"
	"fmt"
	"testing"

	"sentinel/internal/record"
)

func TestInstancesArePagedWorstFirstWithinTheirRun(t *testing.T) {
	s, ctx, project := newStore(t), t.Context(), Project{Name: "shop"}
	runs := []Run{{Key: "a"}, {Key: "b"}}
	err := s.Write(ctx, func(tx *Tx) error {
		err := tx.AddProject(ctx, &project)
		for r, statuses := range [][]record.Status{
			{record.Passed, record.Failed, WaitingHuman, record.Passed, record.Failed},
			{record.Failed, record.Passed, record.Passed, record.Failed, record.Passed, record.Failed},
		} {
			var rows RunRows
			for i, status := range statuses {
				rows.Instances = append(rows.Instances, Instance{Number: i + 1, Name: fmt.Sprint("Row ", i%2), Status: status, Unreviewed: i / 4})
			}
			runs[r].ProjectID = project.ID
			err = errors.Join(err, tx.AddRun(ctx, &runs[r], RunInput{}), tx.PutRunRows(ctx, &runs[r], rows))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		filter InstanceFilter
		paging Paging
		want   string
	}{
		{InstanceFilter{}, Paging{Offset: 3, Limit: 9}, "[4 5] of 5"},
		{InstanceFilter{Order: "worst"}, Paging{Limit: 9}, "[3 2 5 1 4] of 5"},
		{InstanceFilter{Order: "worst"}, Paging{Offset: 2, Limit: 2}, "[5 1] of 5"},
		{InstanceFilter{Order: "worst"}, Paging{Offset: 5, Limit: 2}, "[] of 5"},
		{InstanceFilter{Order: "worst", Text: "row 0"}, Paging{Limit: 2}, "[3 5] of 3"},
		{InstanceFilter{Status: []string{"FAILED", "PASSED"}}, Paging{Limit: 3}, "[1 2 4] of 4"},
		{InstanceFilter{Unreviewed: true}, Paging{Limit: 9}, "[5] of 1"},
		{InstanceFilter{Text: "?0"}, Paging{Limit: 9}, "[] of 0"},
	} {
		page, err := s.Instances(ctx, runs[0], c.filter, c.paging)
		var numbers []int
		for _, instance := range page.Items {
			numbers = append(numbers, instance.Number)
		}
		if got := fmt.Sprint(numbers, " of ", page.Total); err != nil || got != c.want {
			t.Errorf("%+v, %+v: got %s, %v; want %s", c.filter, c.paging, got, err, c.want)
		}
	}
}

func TestTagsAreCountedInLatestVersionsThatAreNotArchived(t *testing.T) {
	s, ctx, project := newStore(t), t.Context(), Project{Name: "shop"}
	tagged := func(c *Case, tags ...string) CaseEdit { return CaseEdit{Case: c, Facts: CaseFacts{Tags: tags}} }
	err := s.Write(ctx, func(tx *Tx) error {
		err := tx.AddProject(ctx, &project)
		by, edited, archived := Actor{ProjectID: project.ID}, &Case{}, &Case{}
		return errors.Join(err,
			tx.SaveCases(ctx, by, []CaseEdit{tagged(edited, "old"), tagged(archived, "gone", "smoke"), tagged(&Case{}, "smoke"), tagged(&Case{}, "smoke")}),
			tx.SaveCases(ctx, by, []CaseEdit{tagged(edited, "smoke", `"购物车"`), tagged(&Case{})}),
			tx.SetCaseStatus(ctx, by, []*Case{archived}, Archived))
	})
	tags, readErr := s.CaseTags(ctx, project.ID)
	if got, want := fmt.Sprint(tags), `[{"购物车" 1} {smoke 3}]`; errors.Join(err, readErr) != nil || got != want {
		t.Errorf("got %s, %v, %v; want %s", got, err, readErr, want)
	}
}
