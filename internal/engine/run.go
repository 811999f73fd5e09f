package engine

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"sentinel/internal/failure"
	"sentinel/internal/record"
)

// Run runs a program to its end. Cancelling stop ends the steps, after which cleanup still runs; cancelling abort ends that too.
// Its error says that the record could not be written: what became of the cases is in the events.
func (e *Engine) Run(stop, abort context.Context, program *Program) error {
	if err := e.host.Sink.Append(record.Event{Kind: record.RunStarted}); err != nil {
		return err
	}
	e.contracts = program.contracts
	for _, instances := range newSchedules(program, e.settings) {
		if err := e.work(stop, abort, instances); err != nil {
			return err
		}
	}
	return e.host.Sink.Append(record.Event{Kind: record.RunFinished, Stopped: stop.Err() != nil})
}

func (e *Engine) work(stop, abort context.Context, instances *schedule) error {
	workers, ctx := errgroup.WithContext(stop)
	for range instances.workers {
		workers.Go(func() (err error) {
			// One run's bug must not end the server that others run on.
			defer func() {
				if cause := recover(); cause != nil {
					err = fmt.Errorf("a bug in Sentinel ended the run: %v\n%s", cause, debug.Stack())
				}
			}()
			for q := instances.next(nil); q != nil && ctx.Err() == nil; q = instances.next(q) {
				if err := e.runJob(ctx, abort, q.jobs[0]); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return workers.Wait()
}

func (e *Engine) runJob(stop, abort context.Context, j job) error {
	blocked := e.precheck(stop, j)
	if blocked == nil && len(j.c.Locks) > 0 {
		var release func()
		if release, blocked = e.host.Locks.Acquire(stop, j.c.Locks); blocked == nil {
			defer release()
		}
	}
	if stop.Err() != nil {
		return nil
	}
	for attempt := 1; ; attempt++ {
		in := e.Open(j.number, attempt, j.c, j.row)
		cause := blocked
		if cause == nil {
			cause = in.runCase(stop, abort, j.turns)
		}
		closing := record.Event{Stopped: in.stopped}
		if cause != nil && !in.stopped {
			closing.Failure = failure.From(cause)
		}
		closing.Retrying = attempt <= e.settings.Retries && stop.Err() == nil && in.deservesRetry(j.planned)
		if err := in.Close(closing); err != nil || !closing.Retrying {
			return err
		}
	}
}

// deservesRetry is true if a step failed. Another attempt cannot supply a person, an assertion or a precheck.
func (in *Instance) deservesRetry(planned *record.Case) bool {
	status, _ := record.Verdict(planned, in.history)
	return status != record.Passed && slices.ContainsFunc(in.history, func(event record.Event) bool { return event.Outcome == record.StepFailed })
}

// runCase takes a case's steps in order. Its error says why none of them could run.
func (in *Instance) runCase(stop, abort context.Context, turns []Turn) error {
	if in.c.Login != nil {
		if err := in.signIn(stop, in.user, in.c.Login, in.scopes[0]); err != nil {
			in.stopped = stop.Err() != nil
			return err
		}
	}
	split := slices.IndexFunc(turns, func(turn Turn) bool { return turn.Phase == record.PhaseCleanup })
	if split < 0 {
		split = len(turns)
	}
	if passed := in.takeInOrder(stop, turns[:split]); in.trial != nil {
		in.endTrial(stop, passed)
	}
	in.cleanUp(abort, turns[split:])
	return nil
}

// takeInOrder stops at the first step that does not pass, and reports whether there was none.
func (in *Instance) takeInOrder(ctx context.Context, turns []Turn) bool {
	defer in.holdUntilSecretsAreKnown(turns)()
	for i, turn := range turns {
		in.ahead = turns[i+1:]
		if outcome := in.Do(ctx, turn); outcome != record.StepPassed {
			in.stopped = in.stopped || outcome == record.StepCancelled
			return false
		}
		if turn.Step.Type == "FINISH_OBJECTIVE" {
			break
		}
	}
	return true
}

// cleanUp goes on past its own errors, within a time limit of its own.
func (in *Instance) cleanUp(abort context.Context, turns []Turn) {
	if len(turns) == 0 {
		return
	}
	ctx, cancel := context.WithTimeoutCause(abort, in.engine.settings.CleanupTimeout, outOfCleanupTime(in.engine.settings.CleanupTimeout))
	defer cancel()
	defer in.holdUntilSecretsAreKnown(turns)()
	for _, u := range in.users {
		u.recover()
	}
	for i := 0; i < len(turns) && ctx.Err() == nil; i++ {
		turn := turns[i]
		in.ahead = turns[i+1:]
		outcome := in.Do(ctx, turn)
		if outcome == record.StepPassed && turn.Step.Type == "FINISH_OBJECTIVE" {
			return
		}
		// A flow whose variables could not be set cannot run.
		for outcome != record.StepPassed && outcome != record.StepUnneeded && i+1 < len(turns) && turns[i+1].Depth > turn.Depth {
			i++
		}
	}
	in.stopped = in.stopped || abort.Err() != nil
}

func outOfCleanupTime(limit time.Duration) error {
	return failure.New(failure.Timeout, "cleanup", "cleanup took longer than %s", "清理超过了 %s", limit).
		Try("raise cleanup_timeout in sentinel.yaml", "在 sentinel.yaml 中调高 cleanup_timeout")
}
