package record

import (
	"time"

	"sentinel/internal/failure"
)

// Progress is one event, and what it means for the run so far. All of it is masked, and none of it may be changed.
type Progress struct {
	Plan   *Plan
	Event  *Event
	Counts Counts
	// Case and Row are those of the event's instance. Case is nil for an event of the whole run, or a stray one.
	Case *Case
	Row  int
	// Step is set when a step has just finished.
	Step *StepResult
	// Finished is set when the instance has just ended for good, and again when a person has given the verdict.
	Finished *CaseResult
}

// fold turns a plan and its events into results. The writer and the reader both use it.
type fold struct {
	plan        *Plan
	instances   []instance
	counts      Counts
	first, last time.Time
	closing     *Event
	reviewMS    int64
	awaitedMS   int64 // from the run's end to its last review
	answers     answers
}

type instance struct {
	result CaseResult
	events []*Event // of the attempt under way
	done   bool
}

func newFold(plan *Plan) *fold {
	total := 0
	for i := range plan.Cases {
		total += max(len(plan.Cases[i].Rows), 1)
	}
	f := &fold{plan: plan, instances: make([]instance, 0, total), counts: Counts{Total: total}, answers: answers{}}
	for i := range plan.Cases {
		c := &plan.Cases[i]
		if len(c.Rows) == 0 {
			f.add(c, Row{})
		}
		for _, row := range c.Rows {
			f.add(c, row)
		}
	}
	return f
}

func (f *fold) add(c *Case, row Row) {
	f.instances = append(f.instances, instance{result: CaseResult{
		Instance: len(f.instances) + 1, Name: c.Name, File: c.File, Line: c.Line, Row: row.Number,
		Priority: c.Priority, Tags: c.Tags, Covers: append([]string{}, c.Covers...), Skip: c.Skip, Case: c, Cells: row.Cells,
	}})
	if c.Skip != "" {
		f.settle(&f.instances[len(f.instances)-1], judge(c, nil))
	}
}

// open returns the instance that an event belongs to, or nil if the event is late or stray.
func (f *fold) open(event *Event) *instance {
	if event.Instance < 1 || event.Instance > len(f.instances) {
		return nil
	}
	inst := &f.instances[event.Instance-1]
	if inst.done || max(event.Attempt, 1) != len(inst.result.Earlier)+1 {
		return nil
	}
	return inst
}

func (f *fold) apply(event *Event) Progress {
	progress := Progress{Plan: f.plan, Event: event}
	if f.first.IsZero() {
		f.first = event.At
	}
	f.last = event.At
	if event.Kind == RunFinished {
		f.closing = event
	} else if inst := f.open(event); inst != nil {
		progress.Case, progress.Row = inst.result.Case, inst.result.Row
		inst.events = append(inst.events, event)
		f.answers.add(event.Calls)
		if event.Kind == StepFinished {
			progress.Step = new(newStepResult(event.stepIn(inst.result.Case), event.Step))
			progress.Step.take(event)
			if progress.Step.Type == "REQUEST_HUMAN" {
				f.reviewMS += event.DurationMS
			}
		}
		if event.Kind == InstanceFinished {
			f.endAttempt(inst, event.Retrying)
		}
		if inst.done {
			progress.Finished = &inst.result
		}
	}
	progress.Counts = f.counts
	return progress
}

// replay applies an event that was read back, which may be a review.
func (f *fold) replay(event *Event) (Progress, error) {
	if event.Kind != Reviewed {
		return f.apply(event), nil
	}
	result, err := f.review(event)
	if err != nil {
		return Progress{}, err
	}
	return Progress{Plan: f.plan, Event: event, Counts: f.counts, Case: result.Case, Row: result.Row, Finished: result}, nil
}

func (f *fold) endAttempt(inst *instance, retrying bool) {
	attempt := judge(inst.result.Case, inst.events)
	inst.events = nil
	if retrying {
		inst.result.Earlier = append(inst.result.Earlier, attempt)
		return
	}
	f.settle(inst, attempt)
}

// settle gives an instance its last attempt, and so its status.
func (f *fold) settle(inst *instance, attempt AttemptResult) {
	result := &inst.result
	if last := len(result.Earlier) - 1; last >= 0 {
		switch attempt.Status {
		case Passed:
			attempt.Status = PassedWithRecovery
		case Cancelled:
			// Stopping a retry does not take back the failure that led to it.
			if before := result.Earlier[last]; before.Failure != nil {
				if attempt.Cleanup == CleanupFailed {
					before.Cleanup = CleanupFailed
				}
				attempt, result.Earlier = before, result.Earlier[:last]
			}
		}
	}
	result.AttemptResult, inst.done = attempt, true
	f.counts.Add(attempt.Status)
}

// finish settles every instance that has not ended, and gives the run's results. A torn record counts as cut short.
func (f *fold) finish(torn bool) *Results {
	cut := torn || f.closing == nil
	results := &Results{
		Format: f.plan.Format, RunID: f.plan.RunID, Seed: f.plan.Seed, StartedAt: f.first, QueuedMS: f.plan.QueuedMS, ReviewMS: f.reviewMS + f.awaitedMS,
		DurationMS: max(f.last.Sub(f.first).Milliseconds(), 0), Cases: make([]CaseResult, len(f.instances)),
		Operations: f.answers.operations(f.plan.Contracts),
	}
	for i := range f.instances {
		inst := &f.instances[i]
		if !inst.done {
			f.settle(inst, f.unfinished(inst, cut))
		}
		results.Cases[i] = inst.result
	}
	results.Summary, results.Status = f.counts, f.counts.Worst()
	if cut {
		results.Status = Interrupted
	} else if f.closing.Stopped {
		results.Status = Cancelled
	}
	return results
}

func (f *fold) unfinished(inst *instance, cut bool) AttemptResult {
	attempt := judge(inst.result.Case, inst.events)
	switch {
	case cut:
		attempt.Status, attempt.Failure, attempt.Culprit = Interrupted, nil, nil
		if attempt.Cleanup != CleanupNone {
			attempt.Cleanup = CleanupNotRun
		}
	case attempt.Culprit != nil && attempt.Culprit.wentWrong():
	case f.closing.Stopped:
		attempt.Status, attempt.Failure, attempt.Culprit = Cancelled, nil, nil
	default:
		attempt.Status, attempt.Culprit = Blocked, nil
		attempt.Failure = newCause(failure.New(failure.System, "not_finished",
			"the run ended before this case did", "运行结束时，该用例还没有执行完"))
	}
	return attempt
}
