package quality

import (
	"cmp"
	"slices"

	"sentinel/internal/record"
)

// Group is the failed cases that have one cause.
type Group struct {
	Key   string  `json:"key"`
	Cause Cause   `json:"cause" enum:"PRODUCT,ENVIRONMENT,WAIT,DATA_RACE,LOCATOR,FLAKY,CASE"`
	Count int     `json:"count"`
	Cases []*Case `json:"cases" doc:"Highest priority first. An answer may list only the first few."`
}

// Groups gathers the failures, the biggest risk first: by the highest priority that they reach, then the product's own, then by size.
func Groups(cases []Case) []Group {
	groups, index := []Group{}, map[string]int{}
	for i := range cases {
		c := &cases[i]
		if c.Result.Status != record.Failed {
			continue
		}
		if _, known := index[c.Result.Group]; !known || c.Result.Group == "" {
			index[c.Result.Group], groups = len(groups), append(groups, Group{Key: c.Result.Group, Cause: cmp.Or(c.Result.Cause, Product)})
		}
		group := &groups[index[c.Result.Group]]
		group.Cases, group.Count = append(group.Cases, c), group.Count+1
	}
	for _, group := range groups {
		slices.SortStableFunc(group.Cases, byPriority)
	}
	slices.SortStableFunc(groups, func(a, b Group) int {
		return cmp.Or(byPriority(a.Cases[0], b.Cases[0]), slices.Index(Causes, a.Cause)-slices.Index(Causes, b.Cause), b.Count-a.Count)
	})
	return groups
}

func byPriority(a, b *Case) int { return cmp.Compare(a.Priority, b.Priority) }
