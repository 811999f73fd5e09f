package engine

import (
	"context"
	"fmt"
	"strings"
	"time"

	"sentinel/internal/failure"
	"sentinel/internal/testcase"
)

// acts reports whether a step does something, as against looking.
func acts(step testcase.Step) bool {
	switch step.Type {
	case "API_REQUEST", "PROBE_API", "AS_USER", "REQUEST_HUMAN":
		return true
	case "UI_WAIT", "UI_DIALOG":
		return false
	}
	return strings.HasPrefix(step.Type, "UI_")
}

// perform expands a step's templates and carries it out.
func (in *Instance) perform(s *step) error {
	if sendsRequest(s.Step) {
		// If this request fails, a later assertion must not take the one before for it.
		in.response, in.statusExpected = nil, false
	}
	args, err := s.Step.Bind(s.scope)
	if err != nil {
		return err
	}
	s.args = args
	if in.onTrial(s) {
		return in.performOnTrial(s, args)
	}
	return in.carryOut(s, args)
}

func (in *Instance) carryOut(s *step, args testcase.Args) error {
	if s.Step.UsesPage() {
		return in.performOnPage(s, args)
	}
	switch a := args.(type) {
	case *testcase.Request:
		return in.request(s, a)
	case *testcase.Probe:
		return in.probe(s, a)
	case *testcase.Extract:
		return in.extractFromResponse(s, a)
	case *testcase.Wait:
		return sleep(s.ctx, a.Duration)
	case *testcase.Use:
		in.scopes = append(in.scopes[:s.Depth+1], s.scope.Flow(s.Step.Flow.Vars, a.With))
		return nil
	case *testcase.AsUser:
		return in.become(s, a.Name)
	case *testcase.Checkpoint:
		in.hideWhatIsAboutToShow(s)
		in.screenshot(s)
		return nil
	case *testcase.RequestHuman:
		return in.askPerson(s, a.Message)
	case *testcase.ManualCheck:
		s.blocked = true
		return failure.New(failure.Policy, "manual", "a person must check this: %s", "需要人工检查：%s", a.Message).
			Try("to automate it, reword it until `sentinel explain` shows steps", "如需自动执行，请改写到 `sentinel explain` 能给出步骤为止")
	case *testcase.Finish:
		in.hideWhatIsAboutToShow(s)
		return nil
	}
	return in.assertResponse(s, args)
}

func sleep(ctx context.Context, duration time.Duration) error {
	select {
	case <-time.After(duration):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (in *Instance) askPerson(s *step, message string) error {
	s.blocked = true
	person := in.engine.host.Person
	if person == nil {
		return failure.New(failure.Policy, "no-person", "a person is needed, and none can answer here: %s", "需要人工处理，但当前无人可以应答：%s", message).
			Try("run it in a terminal, with --headed if the person needs the page", "请在终端中运行；如需操作页面，请加上 --headed")
	}
	limit := in.engine.settings.HumanTimeout
	if s.Step.Timeout > 0 {
		limit = s.Step.Timeout
	}
	ctx, cancel := context.WithTimeout(context.WithValue(s.ctx, askerKey{}, Asker{in.instance, in.attempt, s.Number}), limit)
	defer cancel()
	done, err := person.Ask(ctx, in.engine.host.Masker.Text(message))
	switch {
	case ctx.Err() != nil:
		return failure.New(failure.Timeout, "no-answer", "nobody answered within %s: %s", "%s 内无人应答：%s", limit, message)
	case err == nil && !done:
		return failure.New(failure.Policy, "declined", "the person did not do it: %s", "人工处理未完成：%s", message)
	}
	return err
}

func unknownStep(args testcase.Args) error { return fmt.Errorf("no way to carry out %T", args) }
