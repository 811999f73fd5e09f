package runner

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sentinel/internal/engine"
	"sentinel/internal/load"
	"sentinel/internal/record"
	"sentinel/internal/settings"
	"sentinel/internal/testcase"
)

// Suite is the cases that are selected, and what else there was to test.
type Suite struct {
	Cases []*testcase.Case
	Scope record.Scope
}

// LoadSuite reads the cases at the settings' paths, and the requirements that are known there.
func LoadSuite(resolved *settings.Resolved) (suite Suite, err error) {
	var files []load.Known
	if suite.Cases, files, err = load.WithRequirements(resolved.Paths, resolved.Load); err != nil {
		return Suite{}, err
	}
	if len(suite.Cases) == 0 {
		return Suite{}, fmt.Errorf("no case was found in %s\ncase files are named *.case.yaml, and a requirement document must be named outright",
			strings.Join(resolved.Paths, ", "))
	}
	for _, known := range files {
		for _, r := range known.Requirements {
			criteria := make([]record.Criterion, len(r.Criteria))
			for i, k := range r.Criteria {
				criteria[i] = record.Criterion{ID: k.ID, Text: cmp.Or(k.Title, k.Text), Priority: k.Priority, Security: k.Security}
			}
			suite.Scope.Requirements = append(suite.Scope.Requirements,
				record.Requirement{ID: r.ID, Title: r.Title, Module: r.Module, Priority: r.Priority, File: known.File, Criteria: criteria})
		}
	}
	return suite, nil
}

// Narrow keeps the cases and rows that are selected, and notes the others in the scope.
func (s Suite) Narrow(selection Selection) (Suite, error) {
	rows := make([][]testcase.Row, len(s.Cases))
	for i, c := range s.Cases {
		rows[i] = c.Rows
	}
	kept, err := selection.Narrow(slices.Clone(s.Cases))
	if err != nil {
		return Suite{}, err
	}
	next := 0
	for i, c := range s.Cases {
		left, selected := record.LeftOut{Before: next}, next < len(kept) && kept[next] == c
		if selected {
			if next++; len(c.Rows) == len(rows[i]) {
				continue
			}
			for _, row := range rows[i] {
				if row.Number != selection.Row {
					left.Rows = append(left.Rows, row.Number)
				}
			}
		}
		whole := *c
		whole.Rows = rows[i]
		left.Whole = new(engine.Freeze(&whole))
		s.Scope.LeftOut = append(s.Scope.LeftOut, left)
	}
	s.Cases = kept
	return s, nil
}
