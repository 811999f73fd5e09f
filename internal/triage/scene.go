package triage

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"sentinel/internal/failure"
	"sentinel/internal/lang"
	"sentinel/internal/match"
	"sentinel/internal/quality"
	"sentinel/internal/record"
)

// scene is one failed attempt, as it stood when it failed.
type scene struct {
	*attempt
	run     *recorded
	others  []*scene // the instance's other failed attempts
	problem *failure.Failure
	step    *record.StepResult // an empty one if no step ran
	after   record.Aftermath
	at      time.Time
	// done holds the steps that were taken before it, and sent the requests that had begun.
	done []*record.StepResult
	sent []*request
	// subject is the API request that the step sent or looked at; nil for a step on the page.
	subject *request
	// actedAt is when the last action began that may have set something going, and openedAt when the page's story did.
	actedAt, openedAt time.Time
	knownRivals       []rival
}

func (r *recorded) scenesOf(instance *record.CaseResult) (scenes []*scene) {
	if status := instance.Status; status != record.Failed && status != record.Blocked && status != record.PassedWithRecovery {
		return nil
	}
	for _, result := range attemptsOf(instance) {
		if result.Failure != nil && result.Failure.Full != nil {
			scenes = append(scenes, r.sceneOf(r.attemptOf(instance, result)))
		}
	}
	for i, s := range scenes {
		s.others = slices.Concat(scenes[:i], scenes[i+1:])
	}
	return scenes
}

func attemptsOf(instance *record.CaseResult) (all []*record.AttemptResult) {
	for i := range instance.Earlier {
		all = append(all, &instance.Earlier[i])
	}
	return append(all, &instance.AttemptResult)
}

func (r *recorded) sceneOf(a *attempt) *scene {
	s := &scene{attempt: a, run: r, problem: a.Failure.Full, step: a.Culprit, at: a.StartedAt}
	if s.step == nil || s.step.Event == nil {
		s.step = &record.StepResult{Step: &record.Step{}, Event: &record.Event{}}
		return s
	}
	if s.at = endOf(s.step); s.step.Event.Aftermath != nil {
		s.after = *s.step.Event.Aftermath
	}
	for i := range a.Steps {
		if step := &a.Steps[i]; step.Event != nil && step.Event.Seq < s.step.Event.Seq {
			s.done = append(s.done, step)
		}
	}
	s.sent = slices.DeleteFunc(slices.Clone(a.requests), func(q *request) bool { return q.At.After(s.at) })
	if s.step.Event.Page == "" {
		s.subject, _ = last(s.sent, func(q *request) bool { return q.step != nil })
	}
	if action, ok := last(s.done, setsGoing); ok {
		s.actedAt = startOf(action)
	}
	if opens(s.step) {
		s.actedAt = startOf(s.step)
	}
	s.openedAt = s.actedAt
	if document, ok := last(s.sent, s.isPage); ok && document.At.Before(s.openedAt) {
		s.openedAt = document.At
	}
	return s
}

func opens(step *record.StepResult) bool {
	return step.Type == "UI_GOTO" || step.Type == "UI_RELOAD" || step.Type == "UI_BACK"
}

func setsGoing(step *record.StepResult) bool {
	return opens(step) || step.Type == "UI_CLICK" || step.Type == "UI_PRESS" || step.Type == "UI_DRAG" || step.Type == "UI_UPLOAD"
}

// isPage tells the page's own document from a frame's. A page that could not be opened has no address to compare.
func (s *scene) isPage(q *request) bool {
	shown, _, _ := strings.Cut(s.step.Event.Page, "#")
	return q.Type == "Document" && (q.URL == shown || s.problem.Code == "load" || s.problem.Code == "unreachable" || !strings.HasPrefix(shown, "http"))
}

// near lists the requests that the failed step may have depended on: the page's, the step's own, and earlier writes that nothing checked.
func (s *scene) near() (near []*request) {
	for _, q := range s.sent {
		switch {
		case q == s.subject, s.step.Type == "ASSERT_NETWORK_NO_FAILURE" && q.step == nil:
		case !q.matters(), q.step != nil && s.accepted(q):
			continue
		case !q.writes() && (s.subject != nil || q.step != nil || q.At.Before(s.openedAt)):
			continue
		}
		near = append(near, q)
	}
	return near
}

// accepted reports whether the case asserted the status of a step's request, and was content.
func (s *scene) accepted(q *request) bool {
	for _, step := range s.done[slices.Index(s.done, q.step)+1:] {
		if step.Type == "ASSERT_STATUS" || step.Type == "API_REQUEST" {
			return step.Type == "ASSERT_STATUS"
		}
	}
	return false
}

func (s *scene) clue(text lang.Text) quality.Clue { return s.clueAt(s.step, text) }

func (s *scene) passedLater() bool { return s.instance.Status == record.PassedWithRecovery }

// failedAlike reports whether another attempt failed at the same step.
func (s *scene) failedAlike() bool {
	return slices.ContainsFunc(s.others, func(other *scene) bool {
		return other.step.Number == s.step.Number && other.problem.Code == s.problem.Code
	})
}

// passedInBuild reports whether the case, as it is now, passed earlier on the very build that it failed on.
func (s *scene) passedInBuild() bool {
	build := s.run.Plan.Settings.Build
	if build == "" || s.run.history == nil {
		return false
	}
	fingerprint := s.instance.Case.Fingerprint()
	return slices.ContainsFunc(s.run.history(s.instance), func(outcome quality.Outcome) bool {
		return outcome.Build == build && outcome.Status.IsPass() && outcome.Fingerprint == fingerprint
	})
}

// signInFailure is the same for all the instances that one failed login flow stopped.
func (s *scene) signInFailure() string {
	if event, ok := last(s.Events, func(e *record.Event) bool { return e.Failure != nil && e.Failure.Code == "login" }); ok {
		return event.Failure.Summary.EN
	}
	return ""
}

// where is the page or the endpoint that the step was about.
func (s *scene) where() string {
	if s.subject != nil {
		return s.subject.endpoint()
	}
	address, route, _ := strings.Cut(s.step.Event.Page, "#/")
	_, path := split(address)
	if route, _, _ = strings.Cut(route, "?"); route != "" {
		path += "#/" + route
	}
	return shapeOf(path)
}

// asWritten spells a step with its templates unexpanded, so that it is the same for every row and run.
func asWritten(step *record.StepResult) string { return step.Type + spell(step.Step.Args) }

func spell(value any) string {
	encoded, _ := json.Marshal(value) // it was read from JSON
	return string(encoded)
}

func member(value any, name string) any {
	members, _ := value.(map[string]any)
	return members[name]
}

func textOf(value any, name string) string {
	text, _ := member(value, name).(string)
	return text
}

func (s *scene) detail(label string) string {
	detail, _ := last(s.problem.Details, func(d failure.Detail) bool { return d.Label.EN == label })
	return detail.Text.EN
}

// compared gives what the step wanted and what it saw, as text.
func (s *scene) compared() (wanted, seen string) {
	check := s.step.Event.Check
	if check == nil || check.Missing {
		return "", ""
	}
	for _, name := range []string{"equals", "contains", "length"} {
		if operand, has := check.Expected[name]; has {
			wanted = match.AsText(operand)
		}
	}
	if items, isList := check.Observed.([]any); isList && check.Expected["length"] != nil {
		return wanted, spell(len(items))
	}
	return wanted, match.AsText(check.Observed)
}

// said is what the product had to say when the step failed.
func (s *scene) said() string {
	if s.subject == nil {
		return s.after.Said
	}
	if s.subject.succeeded() && !s.subject.writes() && !s.subject.refusedInside() {
		return ""
	}
	return s.subject.answer[:min(len(s.subject.answer), 2000)]
}
