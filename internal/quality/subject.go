// Package quality says what recorded results mean for a release: coverage, the gate, stability and what is worth running.
// Everything here is a pure function, so a run's folder and a server reach the same verdict by the same code.
package quality

import (
	"time"

	"sentinel/internal/record"
)

// Subject is what is judged: one build in one environment.
type Subject struct {
	Requirements []Requirement // the approved ones
	// Reopened requirements were approved, have changed since and await approval again.
	Reopened []Requirement
	Cases    []Case
	// RunsUnderWay counts the build's runs that may still change its results.
	RunsUnderWay int
}

// Requirement is one thing that the product must do.
type Requirement struct {
	ID       int64       `json:"id,omitempty" doc:"On a server."`
	Code     string      `json:"code"`
	Title    string      `json:"title"`
	Module   string      `json:"module"`
	Priority string      `json:"priority"`
	Criteria []Criterion `json:"-"`
}

// Criterion is one checkable statement of a requirement.
type Criterion struct {
	Code      string    `json:"code"`
	Text      string    `json:"text"`
	Priority  string    `json:"priority"`
	Security  bool      `json:"security"`
	ChangedAt time.Time `json:"-"` // when its text last changed; zero if never
}

// Case is the current version of a case, and what is known of it.
type Case struct {
	ID       int64    `json:"id,omitempty" doc:"On a server; absent for a case that was only sent along with a run."`
	Name     string   `json:"name"`
	File     string   `json:"file"`
	Scenario string   `json:"scenario,omitempty"`
	Priority string   `json:"priority"`
	Covers   []string `json:"covers"`
	// Unapproved marks a case that was only sent along with a run. Its result counts, and it covers nothing.
	Unapproved bool      `json:"unapproved,omitempty"`
	ReviewedAt time.Time `json:"-"` // when it was last approved
	Result     Result    `json:"result,omitzero" required:"false" doc:"Absent if this version has none in this build."`
	Proof      Verdict   `json:"proof,omitempty" enum:"PROVEN,WEAK,NOT_PASSING" doc:"Absent if there is none, or it has lapsed."`
	Flaky      bool      `json:"flaky,omitempty"`
}

// Result is how a case did: the worst of its rows.
type Result struct {
	Status   record.Status `json:"status" enum:"PASSED,PASSED_WITH_RECOVERY,FAILED,BLOCKED,CANCELLED,INTERRUPTED,SKIPPED"`
	Run      int64         `json:"run,omitempty" doc:"On a server."`
	Instance int           `json:"instance"`
	Cause    Cause         `json:"cause,omitempty" enum:"PRODUCT,ENVIRONMENT,WAIT,DATA_RACE,LOCATOR,FLAKY,CASE"`
	Group    string        `json:"group,omitempty" doc:"The same for failures that have one cause."`
}

// Replaces reports whether a later result of the same version, in the same build, stands in for an earlier one.
// Only a run that decided something clears a failure: stopping a second run must not lift a block.
func (r Result) Replaces(earlier Result) bool {
	return earlier.Status != record.Failed || r.Status == record.Failed || r.Status.IsPass()
}

// Effective reports whether the case's pass can be believed.
func (c *Case) Effective() bool {
	return c.Result.Status == record.Passed && !c.Flaky && c.Proof != Weak
}

// NeedsReview reports whether a criterion has changed since the case was approved.
func (c *Case) NeedsReview(covered Criterion) bool {
	return !c.Unapproved && covered.ChangedAt.After(c.ReviewedAt)
}

// Ratio is a part of a whole.
type Ratio struct {
	Part int `json:"part"`
	Of   int `json:"of"`
}

// Under reports whether the part is less than a percentage. Of nothing, none is missing.
func (r Ratio) Under(percent int) bool { return r.Part*100 < r.Of*percent }

// Percent rounds down, so that 100 means all.
func (r Ratio) Percent() int { return r.Part * 100 / max(r.Of, 1) }

func (r *Ratio) add(holds bool) {
	if r.Of++; holds {
		r.Part++
	}
}
