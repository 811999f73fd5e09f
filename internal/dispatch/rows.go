package dispatch

import (
	"cmp"
	"slices"
	"strings"

	"sentinel/internal/lang"
	"sentinel/internal/record"
	"sentinel/internal/report"
	"sentinel/internal/store"
)

// rows are what the store keeps of one instance.
type rows struct {
	instance store.Instance
	steps    []store.Step
}

// rowsOf lays an instance out. One whose status is not final shows what its events say so far.
func rowsOf(result *record.CaseResult, origin store.BundleCase) rows {
	c := result.Case
	r := rows{instance: store.Instance{
		Number: result.Instance, CaseID: origin.ID, CaseVersion: origin.Version, Name: store.Storable(c.Name), File: store.Storable(c.File), Line: c.Line, Row: result.Row,
		Priority: c.Priority, Tags: append([]string{}, c.Tags...), Covers: append([]string{}, c.Covers...), Skip: store.Storable(c.Skip),
		Status: result.Status, Attempt: result.Attempt, StartedAt: result.StartedAt, DurationMS: result.DurationMS, Cleanup: result.Cleanup,
		StepsTotal: max(len(result.Steps), len(c.Steps)), Review: result.Review, Evidence: []record.Evidence{},
	}}
	if result.Failure != nil {
		r.instance.Failure = result.Failure.Full
	}
	for i := range result.Earlier {
		r.addAttempt(&result.Earlier[i], false)
	}
	if result.Attempt == 0 {
		return r
	}
	first, awaiting := len(r.steps), result.Awaiting()
	r.instance.Unreviewed = len(awaiting)
	r.addAttempt(&result.AttemptResult, result.Status == store.Running)
	for i := range result.Steps {
		step, row := &result.Steps[i], &r.steps[first+i]
		if step.Event != nil {
			r.instance.StepsDone++
		}
		row.Reviewable = slices.Contains(awaiting, step.Number)
	}
	return r
}

func (r *rows) addAttempt(attempt *record.AttemptResult, underWay bool) {
	notes := map[*record.Event][]lang.Text{} // by the event that finished their step, which follows them
	var pending []lang.Text
	for _, event := range attempt.Events {
		if event.Kind == record.StepFinished {
			notes[event], pending = pending, nil
			continue
		}
		if event.Kind == record.Noted && !event.Note.IsZero() {
			pending = append(pending, event.Note)
		}
		r.instance.Evidence = append(r.instance.Evidence, event.Evidence...)
	}
	for i := range attempt.Steps {
		step := &attempt.Steps[i]
		shown := report.ShowStep(step)
		row := store.Step{
			Instance: r.instance.Number, Attempt: attempt.Attempt, Position: i + 1, Number: step.Number, Type: step.Type, Text: shown.Text,
			Written: store.Storable(cmp.Or(step.Step.Source.Clause, strings.TrimPrefix(strings.TrimSpace(step.Step.Source.Text), "- "))), ReviewedBy: step.ReviewedBy,
			Phase: step.Phase, Depth: step.Step.Depth, File: store.Storable(step.Step.Source.File), Line: step.Step.Source.Line,
			Status: step.Status, DurationMS: step.DurationMS, Notes: append([]lang.Text{}, notes[step.Event]...), Evidence: []record.Evidence{},
		}
		if underWay && step.Status == record.Interrupted {
			row.Status = store.Running
		}
		if step.Failure != nil {
			row.Failure = step.Failure.Full
		}
		if event := step.Event; event != nil {
			row.Page, row.Evidence = store.Storable(event.Page), append(row.Evidence, event.Evidence...)
			if event.Check != nil {
				row.Comparison = &store.StepComparison{Expected: shown.Expected, Observed: shown.Observed}
			}
		}
		r.steps = append(r.steps, row)
	}
}
