package quality

import (
	"cmp"
	"slices"

	"sentinel/internal/record"
)

// Direction says how one build or stretch of runs stands against the one before.
type Direction string

// The directions.
const (
	Better  Direction = "BETTER"
	Worse   Direction = "WORSE"
	Mixed   Direction = "MIXED"
	Same    Direction = "SAME"
	Unknown Direction = "UNKNOWN" // there is too little to compare
)

// Change is a case whose result differs between two builds, or that fails in both.
type Change struct {
	Case   *Case  `json:"case"`
	Kind   string `json:"kind" enum:"broken,unverified,still-failing,fixed"`
	Before Result `json:"before,omitzero" required:"false"`
}

// Comparison is a build against an earlier one.
type Comparison struct {
	Direction    Direction `json:"direction" enum:"BETTER,WORSE,MIXED,SAME,UNKNOWN"`
	Broken       int       `json:"broken" doc:"Fail now, and did not before."`
	Unverified   int       `json:"unverified" doc:"Passed or failed before, and have done neither now."`
	StillFailing int       `json:"still_failing"`
	Fixed        int       `json:"fixed" doc:"Failed before, and pass now."`
	Changes      []Change  `json:"-"`
}

var changeOrder = []string{"broken", "unverified", "still-failing", "fixed"}

// Compare sets each case beside its result in an earlier build. A failure that was not run again is never taken for a fix.
func Compare(cases []Case, before func(*Case) Result) Comparison {
	comparison, shared := Comparison{}, 0
	for i := range cases {
		c := &cases[i]
		change := Change{Case: c, Before: before(c)}
		now, then := c.Result.Status, change.Before.Status
		if decides(now) && decides(then) {
			shared++
		}
		switch {
		case now == record.Failed && then == record.Failed:
			change.Kind, comparison.StillFailing = "still-failing", comparison.StillFailing+1
		case now == record.Failed:
			change.Kind, comparison.Broken = "broken", comparison.Broken+1
		case now.IsPass() && then == record.Failed:
			change.Kind, comparison.Fixed = "fixed", comparison.Fixed+1
		case !decides(now) && decides(then):
			change.Kind, comparison.Unverified = "unverified", comparison.Unverified+1
		default:
			continue
		}
		comparison.Changes = append(comparison.Changes, change)
	}
	slices.SortStableFunc(comparison.Changes, func(a, b Change) int {
		return cmp.Or(slices.Index(changeOrder, a.Kind)-slices.Index(changeOrder, b.Kind), cmp.Compare(a.Case.Priority, b.Case.Priority))
	})
	switch {
	case comparison.Broken > 0 && comparison.Fixed > 0:
		comparison.Direction = Mixed
	case comparison.Broken > 0:
		comparison.Direction = Worse
	case shared == 0 || comparison.Unverified > 0:
		comparison.Direction = Unknown
	case comparison.Fixed > 0:
		comparison.Direction = Better
	default:
		comparison.Direction = Same
	}
	return comparison
}

func decides(status record.Status) bool { return status.IsPass() || status == record.Failed }

// TrendLength is how many runs are set against as many before them.
const TrendLength = 10

// Trend is the share of instances that passed in the last runs, and in those before them.
type Trend struct {
	Direction Direction `json:"direction" enum:"BETTER,WORSE,SAME,UNKNOWN"`
	Recent    Ratio     `json:"recent"`
	Earlier   Ratio     `json:"earlier"`
}

// TrendOf reads the counts of ended runs, newest first. Less than a point of difference is none.
func TrendOf(runs []record.Counts) Trend {
	trend := Trend{Direction: Same}
	for i, counts := range runs[:min(len(runs), 2*TrendLength)] {
		ratio := &trend.Recent
		if i >= TrendLength {
			ratio = &trend.Earlier
		}
		ratio.Part, ratio.Of = ratio.Part+counts.Passed+counts.Recovered, ratio.Of+counts.Total-counts.Skipped-counts.Cancelled
	}
	share := func(r Ratio) float64 { return 100 * float64(r.Part) / float64(r.Of) }
	switch {
	case trend.Recent.Of == 0 || trend.Earlier.Of == 0:
		trend.Direction = Unknown
	case share(trend.Recent) >= share(trend.Earlier)+1:
		trend.Direction = Better
	case share(trend.Recent) <= share(trend.Earlier)-1:
		trend.Direction = Worse
	}
	return trend
}
