package quality

import (
	"slices"

	"sentinel/internal/record"
)

// Level says how many of a requirement's criteria are covered.
type Level string

// The levels.
const (
	Full    Level = "FULL"
	Partial Level = "PARTIAL"
	None    Level = "NONE"
)

// State is where a criterion stands.
type State string

// The states.
const (
	Failing    State = "FAILING"    // a case that covers it failed, whatever the others did
	Uncovered  State = "UNCOVERED"  // no approved case covers it
	Unverified State = "UNVERIFIED" // none of its cases has a pass that can be believed
	Verified   State = "EFFECTIVE"
	Assured    State = "PROVEN"
)

// Tally counts criteria. Each figure is a part of the one before.
type Tally struct {
	Criteria  int `json:"criteria"`
	Covered   int `json:"covered" doc:"By an approved case."`
	Effective int `json:"effective" doc:"By one that passed, and is not flaky, weak or in need of review, while none failed."`
	Proven    int `json:"proven" doc:"By an effective one that has a proof."`
}

// Ratio is the plain coverage.
func (t Tally) Ratio() Ratio { return Ratio{t.Covered, t.Criteria} }

func (t *Tally) add(other Tally) {
	*t = Tally{t.Criteria + other.Criteria, t.Covered + other.Covered, t.Effective + other.Effective, t.Proven + other.Proven}
}

// Coverage is how the approved criteria are covered.
type Coverage struct {
	Total        Tally                 `json:"total"`
	ByPriority   map[string]Tally      `json:"by_priority"`
	Security     Tally                 `json:"security"`
	Requirements []RequirementCoverage `json:"-"`
}

// RequirementCoverage is one row of the coverage matrix.
type RequirementCoverage struct {
	Requirement
	Level    Level               `json:"level" enum:"FULL,PARTIAL,NONE"`
	Tally    Tally               `json:"tally"`
	Criteria []CriterionCoverage `json:"criteria"`
}

// CriterionCoverage is a criterion with the cases that name it.
type CriterionCoverage struct {
	Criterion
	State   State   `json:"state" enum:"FAILING,UNCOVERED,UNVERIFIED,EFFECTIVE,PROVEN"`
	Covered bool    `json:"covered"`
	Review  bool    `json:"review,omitempty" doc:"Its text has changed since one of its cases was approved."`
	Count   int     `json:"count" doc:"Of its cases, which an answer may list only in part."`
	Cases   []*Case `json:"cases"`
}

// Tally is what the criterion adds to the coverage.
func (c *CriterionCoverage) Tally() Tally {
	_, tally := coverCriterion(c.Criterion, c.Cases)
	return tally
}

// Reliable reports whether every criterion has a pass that can be believed, and none a failure.
func (r *RequirementCoverage) Reliable() bool {
	return r.Level == Full && !slices.ContainsFunc(r.Criteria, func(c CriterionCoverage) bool { return c.State != Verified && c.State != Assured })
}

// Cover works out the coverage.
func Cover(subject Subject) Coverage {
	covering := map[string][]*Case{}
	for i := range subject.Cases {
		c := &subject.Cases[i]
		for _, code := range c.Covers {
			covering[code] = append(covering[code], c)
		}
	}
	coverage := Coverage{ByPriority: map[string]Tally{}, Requirements: make([]RequirementCoverage, len(subject.Requirements))}
	for i, requirement := range subject.Requirements {
		row := RequirementCoverage{Requirement: requirement, Level: Partial, Criteria: make([]CriterionCoverage, len(requirement.Criteria))}
		for k, criterion := range requirement.Criteria {
			var tally Tally
			row.Criteria[k], tally = coverCriterion(criterion, covering[criterion.Code])
			row.Tally.add(tally)
			ofPriority := coverage.ByPriority[criterion.Priority]
			ofPriority.add(tally)
			coverage.ByPriority[criterion.Priority] = ofPriority
			if criterion.Security {
				coverage.Security.add(tally)
			}
		}
		switch row.Tally.Covered {
		case 0:
			row.Level = None
		case row.Tally.Criteria:
			row.Level = Full
		}
		coverage.Total.add(row.Tally)
		coverage.Requirements[i] = row
	}
	return coverage
}

func coverCriterion(criterion Criterion, cases []*Case) (CriterionCoverage, Tally) {
	covered, tally, failing := CriterionCoverage{Criterion: criterion, Count: len(cases), Cases: append([]*Case{}, cases...)}, Tally{Criteria: 1}, false
	for _, c := range cases {
		failing = failing || c.Result.Status == record.Failed
		if c.Unapproved {
			continue
		}
		covered.Covered, tally.Covered = true, 1
		if c.NeedsReview(criterion) {
			covered.Review = true
		} else if c.Effective() {
			if tally.Effective = 1; c.Proof == Proven {
				tally.Proven = 1
			}
		}
	}
	switch {
	case failing:
		covered.State, tally.Effective, tally.Proven = Failing, 0, 0
	case !covered.Covered:
		covered.State = Uncovered
	case tally.Proven > 0:
		covered.State = Assured
	case tally.Effective > 0:
		covered.State = Verified
	default:
		covered.State = Unverified
	}
	return covered, tally
}
