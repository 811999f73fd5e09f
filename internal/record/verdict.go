package record

import (
	"encoding/json"
	"slices"

	"sentinel/internal/failure"
	"sentinel/internal/lang"
)

// Verdict judges one attempt from its events, those of cleanup included. InstanceFinished need not be among them.
func Verdict(c *Case, events []Event) (Status, *failure.Failure) {
	pointers := make([]*Event, len(events))
	for i := range events {
		pointers[i] = &events[i]
	}
	attempt := judge(c, pointers)
	if attempt.Failure == nil {
		return attempt.Status, nil
	}
	return attempt.Status, attempt.Failure.Full
}

// Judge lays out one attempt from its events so far. Its status means something only once the attempt has ended.
func Judge(c *Case, events []*Event) AttemptResult { return judge(c, events) }

func judge(c *Case, events []*Event) AttemptResult {
	attempt := AttemptResult{Events: events, Steps: layOut(c, events)}
	attempt.Cleanup = cleanupOf(attempt.Steps)
	if len(events) > 0 {
		attempt.Attempt = max(events[0].Attempt, 1)
		attempt.StartedAt = events[0].At
		attempt.DurationMS = max(events[len(events)-1].At.Sub(events[0].At).Milliseconds(), 0)
	}
	closing := &Event{}
	for _, event := range events {
		if event.Kind == InstanceFinished {
			closing = event
		}
		if event.Kind != StepFinished {
			attempt.Evidence = appendPaths(attempt.Evidence, event.Evidence)
		}
	}
	if c.Skip != "" {
		attempt.Status = Skipped
		return attempt
	}
	attempt.decide(closing)
	return attempt
}

// decide takes the first cause that there is. A pass is what remains when there is none.
func (a *AttemptResult) decide(closing *Event) {
	if step := a.find(func(s *StepResult) bool { return s.Phase != PhaseCleanup && s.wentWrong() }); step != nil {
		a.Status, a.Failure, a.Culprit = step.Status, step.Failure, step
		if step.Phase != PhaseSteps {
			a.Status = Blocked
		}
		return
	}
	if closing.Stopped || a.find(func(s *StepResult) bool { return s.Status == Cancelled }) != nil {
		a.Status = Cancelled
		return
	}
	if closing.Failure != nil {
		a.Status, a.Failure = Blocked, newCause(closing.Failure)
		if a.find(func(s *StepResult) bool { return s.Phase == PhaseSteps && s.Event != nil }) != nil {
			a.Status = Failed
		}
		return
	}
	if step, why := a.unproven(); why != nil {
		a.Status, a.Failure, a.Culprit = Blocked, newCause(why), step
		return
	}
	if a.Cleanup == CleanupDone || a.Cleanup == CleanupNone {
		a.Status = Passed
		return
	}
	a.blameCleanup()
}

// unproven says why steps that met no failure still do not make a pass.
func (a *AttemptResult) unproven() (*StepResult, *failure.Failure) {
	if a.find((*StepResult).counts) == nil {
		return nil, noAssertion()
	}
	if step := a.find(func(s *StepResult) bool { return s.counts() && s.Status != Passed }); step != nil {
		return step, failure.New(failure.Policy, "assertion_not_reached",
			"the assertion of step %d (%s) was never reached, so the case cannot pass",
			"第 %d 步的断言（%s）没有执行到，因此不能算通过", step.Number, step.Type)
	}
	if step := a.find(func(s *StepResult) bool { return s.counts() && s.Event.Check == nil }); step != nil {
		return step, nothingCompared(step)
	}
	if step := firstLeftOut(a.Steps, PhaseLogin, PhaseSetup, PhaseSteps); step != nil {
		return step, failure.New(failure.Policy, "step_not_run",
			"a step (%s) was not run to its end, so the case cannot pass", "有一步（%s）没有执行完，因此不能算通过", step.Type)
	}
	return nil, nil
}

func noAssertion() *failure.Failure {
	return failure.New(failure.Policy, "no_assertion", "the case asserts nothing, so it cannot pass", "用例没有任何断言，因此不能算通过").
		Try(`end its steps with what should be true, e.g. - Expect to see "Saved"`, "在 steps 末尾写明预期，例如 - 应看到“保存成功”")
}

func nothingCompared(step *StepResult) *failure.Failure {
	return failure.New(failure.Policy, "nothing_compared", "step %d (%s) recorded no comparison, so the case cannot pass",
		"第 %d 步（%s）没有记录任何比较，因此不能算通过", step.Number, step.Type)
}

func (a *AttemptResult) blameCleanup() {
	a.Status = Failed
	a.Culprit = a.find(func(s *StepResult) bool { return s.Phase == PhaseCleanup && s.wentWrong() })
	if a.Culprit == nil {
		a.Culprit = firstLeftOut(a.Steps, PhaseCleanup)
		a.Failure = newCause(failure.New(failure.System, "cleanup_not_run",
			"the steps passed, but cleanup was not run to its end", "步骤已通过，但清理没有执行完"))
		return
	}
	why := *a.Culprit.Failure.Full
	why.Summary = lang.Textf("the steps passed, but cleanup did not: %s", "步骤已通过，但清理未完成：%s", why.Summary)
	a.Status, a.Failure = a.Culprit.Status, newCause(&why)
}

func (a *AttemptResult) find(test func(*StepResult) bool) *StepResult {
	for i := range a.Steps {
		if test(&a.Steps[i]) {
			return &a.Steps[i]
		}
	}
	return nil
}

// counts reports whether the step is one of the assertions that make a pass.
func (s *StepResult) counts() bool { return s.Number > 0 && s.Phase == PhaseSteps && s.Step.Asserts }

func (s *StepResult) wentWrong() bool { return s.Status == Failed || s.Status == Blocked }

// firstLeftOut finds a step of those phases that never finished, and that no FINISH_OBJECTIVE excuses.
func firstLeftOut(steps []StepResult, phases ...Phase) *StepResult {
	for i := range steps {
		step := &steps[i]
		switch {
		case !slices.Contains(phases, step.Phase):
		case step.Event == nil, step.Status == Skipped && step.Phase != PhaseCleanup:
			return step
		case step.Type == "FINISH_OBJECTIVE" && step.Phase != PhaseLogin:
			return nil
		}
	}
	return nil
}

func cleanupOf(steps []StepResult) Cleanup {
	planned, begun, clean := false, false, firstLeftOut(steps, PhaseCleanup) == nil
	for i := range steps {
		if step := &steps[i]; step.Phase == PhaseCleanup {
			planned = true
			begun = begun || step.Status != NotRun
			clean = clean && (step.Status == Passed || step.Status == NotRun || step.Status == Skipped)
		}
	}
	switch {
	case !planned:
		return CleanupNone
	case !begun:
		return CleanupNotRun
	case clean:
		return CleanupDone
	default:
		return CleanupFailed
	}
}

// layOut lists the planned steps in order, with each unplanned one where it happened.
func layOut(c *Case, events []*Event) []StepResult {
	planned := make([]StepResult, len(c.Steps))
	for i := range planned {
		planned[i] = newStepResult(&c.Steps[i], i+1)
	}
	var unplanned map[int][]StepResult // by how many planned steps come before them
	reached := 0
	for _, event := range events {
		switch {
		case event.Kind != StepStarted && event.Kind != StepFinished:
		case event.Unplanned != nil:
			if unplanned == nil {
				unplanned = map[int][]StepResult{}
			}
			list := unplanned[reached]
			if last := len(list) - 1; last < 0 || list[last].Event != nil || list[last].Type != event.Unplanned.Type {
				list = append(list, newStepResult(event.Unplanned, 0))
			}
			list[len(list)-1].take(event)
			unplanned[reached] = list
		case event.Step >= 1 && event.Step <= len(planned):
			planned[event.Step-1].take(event)
			reached = max(reached, event.Step)
		}
	}
	if unplanned == nil {
		return planned
	}
	steps := unplanned[0]
	for i := range planned {
		steps = append(append(steps, planned[i]), unplanned[i+1]...)
	}
	return steps
}

func newStepResult(step *Step, number int) StepResult {
	return StepResult{Type: step.Type, Phase: step.Phase, Number: number, Status: NotRun, Evidence: []string{}, Step: step}
}

// take applies an event to its step. A second answer can turn a pass into a failure, and nothing else.
func (s *StepResult) take(event *Event) {
	if event.Kind == StepStarted {
		if s.Event == nil {
			s.Status = Interrupted
		}
		return
	}
	status, why := outcomeOf(event)
	if s.Event != nil && (s.Status != Passed || status == Passed) {
		return
	}
	s.Event, s.Status, s.Failure, s.DurationMS = event, status, newCause(why), event.DurationMS
	s.Evidence = appendPaths(s.Evidence, event.Evidence)
	if check := event.Check; check != nil {
		s.Expected, s.Observed = check.Expected, check.Observed
		if check.Missing {
			s.Observed = nil
		} else if check.Observed == nil {
			s.Observed = json.RawMessage("null")
		}
	}
}

func outcomeOf(event *Event) (Status, *failure.Failure) {
	switch {
	case event.contradictsItself():
		return Failed, failure.New(failure.System, "not_repeatable",
			"the step was reported as passed, but its comparison does not hold", "该步被报告为通过，但它的比较并不成立")
	case event.Outcome == StepPassed:
		return Passed, nil
	case event.Outcome == StepUnneeded:
		return Skipped, nil
	case event.Outcome == StepCancelled:
		return Cancelled, nil
	case event.Outcome == StepBlocked && event.Failure == nil:
		return Blocked, failure.New(failure.Policy, "needs_person", "the step needs a person", "该步需要人工处理")
	case event.Outcome == StepBlocked:
		return Blocked, event.Failure
	case event.Failure == nil:
		return Failed, failure.New(failure.System, "no_cause", "the step did not pass, and gave no cause", "该步没有通过，也没有给出原因")
	default:
		return Failed, event.Failure
	}
}

// contradictsItself repeats the comparison of a step that claims to have passed.
func (e *Event) contradictsItself() bool {
	return e.Outcome == StepPassed && e.Check != nil && !e.Altered && !e.Check.Holds()
}

func appendPaths(paths []string, evidence []Evidence) []string {
	for _, item := range evidence {
		if !slices.Contains(paths, item.Path) {
			paths = append(paths, item.Path)
		}
	}
	return paths
}
