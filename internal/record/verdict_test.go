package record

import (
	"testing"

	"sentinel/internal/failure"
)

func TestVerdict(t *testing.T) {
	usual := []Step{action(PhaseSetup), action(PhaseSteps), assertion(PhaseSteps), action(PhaseCleanup), action(PhaseCleanup)}
	finish := Step{Type: "FINISH_OBJECTIVE", Phase: PhaseSteps}
	with := func(event Event, change func(*Event)) Event {
		change(&event)
		return event
	}
	login := func(event Event) Event { return with(event, func(e *Event) { e.Unplanned = new(action(PhaseLogin)) }) }
	untrue := with(held(3), func(e *Event) { e.Check = seeing("Error") })
	stopped := Event{Kind: InstanceFinished, Stopped: true}
	broken := Event{Kind: InstanceFinished, Failure: failure.New(failure.Network, "test", "down", "不可达")}

	for name, test := range map[string]struct {
		steps   []Step
		events  []Event
		status  Status
		cause   string
		cleanup Cleanup
	}{
		"everything held":           {usual, []Event{login(done(0)), done(1), done(2), held(3), done(4), done(5)}, Passed, "", CleanupDone},
		"an assertion fails":        {usual, []Event{done(1), done(2), failed(3, failure.Assertion), done(4), done(5)}, Failed, "ASSERTION/test", CleanupDone},
		"setup fails":               {usual, []Event{failed(1, failure.Auth), done(4), done(5)}, Blocked, "AUTH/test", CleanupDone},
		"sign-in fails":             {usual, []Event{login(failed(0, failure.Locator))}, Blocked, "LOCATOR/test", CleanupNotRun},
		"a precheck fails":          {usual, []Event{broken}, Blocked, "NETWORK/test", CleanupNotRun},
		"a failure after the steps": {usual, []Event{done(1), done(2), held(3), done(4), done(5), broken}, Failed, "NETWORK/test", CleanupDone},
		"a person is needed": {
			usual, []Event{done(1), {Kind: StepFinished, Step: 2, Outcome: StepBlocked}, done(4), done(5)}, Blocked, "POLICY/needs_person", CleanupDone,
		},
		"cleanup fails a pass": {usual, []Event{done(1), done(2), held(3), failed(4, failure.Network), done(5)}, Failed, "NETWORK/test", CleanupFailed},
		"cleanup leaves the first cause": {
			usual, []Event{done(1), failed(2, failure.Locator), failed(4, failure.Network), done(5)}, Failed, "LOCATOR/test", CleanupFailed,
		},
		"cleanup is left half done": {usual, []Event{done(1), done(2), held(3), done(4)}, Failed, "SYSTEM/cleanup_not_run", CleanupFailed},
		"stopped":                   {usual, []Event{done(1), done(4), done(5), stopped}, Cancelled, "", CleanupDone},
		"stopped after a failure":   {usual, []Event{done(1), failed(2, failure.Timeout), done(4), done(5), stopped}, Failed, "TIMEOUT/test", CleanupDone},
		"no assertion":              {[]Step{action(PhaseSteps)}, []Event{done(1)}, Blocked, "POLICY/no_assertion", CleanupNone},
		"assertions only in setup and cleanup": {
			[]Step{assertion(PhaseSetup), action(PhaseSteps), assertion(PhaseCleanup)}, []Event{held(1), done(2), held(3)}, Blocked, "POLICY/no_assertion", CleanupDone,
		},
		"an unplanned assertion does not count": {
			[]Step{action(PhaseSteps)}, []Event{done(1), with(held(0), func(e *Event) { e.Unplanned = new(assertion(PhaseSteps)) })},
			Blocked, "POLICY/no_assertion", CleanupNone,
		},
		"finished before an assertion": {
			[]Step{assertion(PhaseSteps), finish, assertion(PhaseSteps)}, []Event{held(1), done(2)}, Blocked, "POLICY/assertion_not_reached", CleanupNone,
		},
		"finished before an action": {[]Step{assertion(PhaseSteps), finish, action(PhaseSteps)}, []Event{held(1), done(2)}, Passed, "", CleanupNone},
		"an action was left out":    {usual, []Event{done(1), held(3), done(4), done(5)}, Blocked, "POLICY/step_not_run", CleanupDone},
		"an action only began": {
			usual, []Event{done(1), {Kind: StepStarted, Step: 2}, held(3), done(4), done(5)}, Blocked, "POLICY/step_not_run", CleanupDone,
		},
		"a pass with no comparison":  {usual, []Event{done(1), done(2), done(3), done(4), done(5)}, Blocked, "POLICY/nothing_compared", CleanupDone},
		"a pass that does not hold":  {usual, []Event{done(1), done(2), untrue, done(4), done(5)}, Failed, "SYSTEM/not_repeatable", CleanupDone},
		"an altered pass is trusted": {usual, []Event{done(1), done(2), with(untrue, func(e *Event) { e.Altered = true }), done(4), done(5)}, Passed, "", CleanupDone},
		"a second answer mends nothing": {
			usual, []Event{done(1), done(2), failed(3, failure.Assertion), held(3), done(4), done(5)}, Failed, "ASSERTION/test", CleanupDone,
		},
		"an unknown outcome": {usual, []Event{done(1), {Kind: StepFinished, Step: 2, Outcome: "FINE"}}, Failed, "SYSTEM/no_cause", CleanupNotRun},
	} {
		t.Run(name, func(t *testing.T) {
			c := caseOf(test.steps...)
			status, why := Verdict(&c, test.events)
			cause := ""
			if why != nil {
				cause = string(why.Class) + "/" + why.Code
			}
			cleanup := judge(&c, mapped(test.events, func(e Event) *Event { return &e })).Cleanup
			if status != test.status || cause != test.cause || cleanup != test.cleanup {
				t.Errorf("got %s %q, cleanup %s; want %s %q, cleanup %s", status, cause, cleanup, test.status, test.cause, test.cleanup)
			}
		})
	}
}
