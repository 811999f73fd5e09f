package record

import (
	"cmp"
	"io"
	"slices"
	"strings"
	"time"

	"sentinel/internal/failure"
	"sentinel/internal/lang"
	"sentinel/internal/match"
)

// Status is how a run, an instance or a step ended.
type Status string

// The statuses. NotRun is only ever a step's.
const (
	Passed             Status = "PASSED"
	PassedWithRecovery Status = "PASSED_WITH_RECOVERY"
	Failed             Status = "FAILED"
	Blocked            Status = "BLOCKED"
	Cancelled          Status = "CANCELLED"
	Interrupted        Status = "INTERRUPTED"
	Skipped            Status = "SKIPPED"
	NotRun             Status = "NOT_RUN"
)

// IsPass reports whether s is a pass, on whichever attempt.
func (s Status) IsPass() bool { return s == Passed || s == PassedWithRecovery }

// Cleanup is how an instance's cleanup ended.
type Cleanup string

// The ends of a cleanup.
const (
	CleanupDone   Cleanup = "DONE"
	CleanupFailed Cleanup = "FAILED"
	CleanupNotRun Cleanup = "NOT_RUN"
	CleanupNone   Cleanup = "NONE" // the case has none
)

// Results is results.json.
type Results struct {
	Format     int       `json:"format"`
	RunID      string    `json:"run_id"`
	Status     Status    `json:"status"`
	Seed       uint64    `json:"seed"`
	StartedAt  time.Time `json:"started_at,omitzero"`
	QueuedMS   int64     `json:"queued_ms"`
	ReviewMS   int64     `json:"review_ms"`
	DurationMS int64     `json:"duration_ms"`
	Summary    Counts    `json:"summary"`
	// Operations is absent if the run has no contract.
	Operations []OperationResult `json:"operations,omitempty"`
	Cases      []CaseResult      `json:"cases"`
}

// Counts says how many instances there are, and how many have ended in each way.
type Counts struct {
	Total       int `json:"total"`
	Passed      int `json:"passed"`
	Recovered   int `json:"passed_with_recovery"`
	Failed      int `json:"failed"`
	Blocked     int `json:"blocked"`
	Cancelled   int `json:"cancelled"`
	Interrupted int `json:"interrupted"`
	Skipped     int `json:"skipped"`
}

// Of returns the count for one status.
func (c Counts) Of(status Status) int { return *c.counter(status) }

// Done is how many instances have ended.
func (c Counts) Done() int {
	return c.Passed + c.Recovered + c.Failed + c.Blocked + c.Cancelled + c.Interrupted + c.Skipped
}

// Add counts one more instance as having ended with status.
func (c *Counts) Add(status Status) { *c.counter(status)++ }

func (c *Counts) counter(status Status) *int {
	switch status {
	case Passed:
		return &c.Passed
	case PassedWithRecovery:
		return &c.Recovered
	case Failed:
		return &c.Failed
	case Cancelled:
		return &c.Cancelled
	case Interrupted:
		return &c.Interrupted
	case Skipped:
		return &c.Skipped
	default:
		return &c.Blocked
	}
}

// WorstFirst lists the statuses of an instance, from the one that most needs attention.
var WorstFirst = []Status{Failed, Interrupted, Blocked, Cancelled, Skipped, PassedWithRecovery, Passed}

// Rank is a status's place in WorstFirst. No status ranks as skipped: nothing was shown to work.
func (s Status) Rank() int { return slices.Index(WorstFirst, cmp.Or(s, Skipped)) }

// Worst is the status of a group of instances. Where there are none, nothing was shown to work.
func (c Counts) Worst() Status {
	for _, status := range WorstFirst {
		if c.Of(status) > 0 {
			return status
		}
	}
	return Blocked
}

// CaseResult is one instance: a case, or one row of it.
type CaseResult struct {
	Instance int      `json:"instance"`
	Name     string   `json:"name"`
	File     string   `json:"file"`
	Line     int      `json:"line,omitempty"`
	Row      int      `json:"row,omitempty"`
	Priority string   `json:"priority,omitempty"`
	Tags     []string `json:"tags,omitempty"`
	Covers   []string `json:"covers"`
	Skip     string   `json:"skip,omitempty"`
	// AttemptResult is the attempt that decided the status.
	AttemptResult
	Earlier []AttemptResult `json:"earlier_attempts,omitempty"`
	// Review is set if the status rests on a person's verdict.
	Review *Review `json:"review,omitempty"`

	Case  *Case             `json:"-"`
	Cells map[string]string `json:"-"`
}

// AttemptResult is one try at an instance.
type AttemptResult struct {
	Status     Status       `json:"status"`
	Failure    *Cause       `json:"failure,omitempty"`
	Attempt    int          `json:"attempt,omitempty"` // zero if the instance never started
	StartedAt  time.Time    `json:"started_at,omitzero"`
	DurationMS int64        `json:"duration_ms"`
	Cleanup    Cleanup      `json:"cleanup"`
	Steps      []StepResult `json:"steps"`
	Evidence   []string     `json:"evidence,omitempty"` // what belongs to no single step

	Events []*Event `json:"-"`
	// Culprit is the one of Steps that Failure is about, if there is one.
	Culprit *StepResult `json:"-"`
}

// StepResult is one step of an attempt.
type StepResult struct {
	Type       string         `json:"type"`
	Phase      Phase          `json:"phase"`
	Number     int            `json:"step,omitempty"` // among the planned steps; zero for an unplanned one
	Status     Status         `json:"status"`
	Expected   match.Matchers `json:"expected,omitempty"`
	Observed   any            `json:"observed,omitempty"` // absent when nothing could be observed
	DurationMS int64          `json:"duration_ms"`
	Failure    *Cause         `json:"failure,omitempty"`
	Evidence   []string       `json:"evidence"`
	ReviewedBy string         `json:"reviewed_by,omitempty"` // the person whose verdict the status is

	Step  *Step  `json:"-"`
	Event *Event `json:"-"` // the event that finished it, or nil
}

// Cause is a failure as scripts read it.
type Cause struct {
	Class     failure.Class `json:"class"`
	Code      string        `json:"code"`
	Message   string        `json:"message"`
	MessageZH string        `json:"message_zh"`
	Hint      string        `json:"hint,omitempty"`

	Full *failure.Failure `json:"-"`
}

// detailBytes is how much of each detail a one-line message keeps.
const detailBytes = 300

func newCause(f *failure.Failure) *Cause {
	if f == nil {
		return nil
	}
	return &Cause{
		Class: f.Class, Code: f.Code, Hint: f.Hint.EN, Full: f,
		Message: oneLine(f, lang.EN, "; ", ": "), MessageZH: oneLine(f, lang.ZH, "；", "："),
	}
}

// In returns the message in one language.
func (c *Cause) In(code lang.Code) string {
	return lang.Text{EN: c.Message, ZH: c.MessageZH}.In(code)
}

// oneLine joins a summary and its details, so that it makes sense where there is room for nothing else.
func oneLine(f *failure.Failure, code lang.Code, semicolon, colon string) string {
	summary := f.Summary.In(code)
	parts := []string{summary}
	for _, detail := range f.Details {
		text := detail.Text.In(code)
		if !strings.Contains(summary, text) {
			text = strings.Join(strings.Fields(excerpt(text, 0, detailBytes)), " ")
			parts = append(parts, detail.Label.In(code)+colon+text)
		}
	}
	return strings.Join(parts, semicolon)
}

// ExitCode is what `sentinel run` exits with.
func (r *Results) ExitCode() int {
	switch {
	case r.Status.IsPass():
		return 0
	case r.Status == Cancelled:
		return 130
	case r.Summary.Failed > 0:
		return 1
	default:
		return 3
	}
}

// WriteJSON writes results.json.
func (r *Results) WriteJSON(out io.Writer) error {
	head := *r
	head.Cases = []CaseResult{}
	return writeListing(out, head, r.Cases)
}
