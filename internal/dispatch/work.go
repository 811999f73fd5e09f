package dispatch

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"sentinel/internal/engine"
	"sentinel/internal/failure"
	"sentinel/internal/record"
	"sentinel/internal/report"
	"sentinel/internal/runner"
	"sentinel/internal/store"
)

// retryPause is the time between tries at a write that must not be given up.
const retryPause = 500 * time.Millisecond

// activeRun is a run that holds a slot.
type activeRun struct {
	d    *Dispatcher
	run  store.Run // as it was when it got the slot
	rows *follower

	stop, abort           context.Context
	endSteps, endCleaning context.CancelFunc
	stops                 atomic.Int32

	// begun is set once the run has a record and an engine, and then prepared is closed. That is closed without one too.
	begun    *runner.Run
	prepared chan struct{}
	teach    func(*store.Tx) error
	proving  *proving // in place of begun, for a proof job

	tracesMu sync.Mutex
	traces   []engine.BrowserTrace
}

func (a *activeRun) halt() {
	if a.endSteps(); a.stops.Add(1) > 1 {
		a.endCleaning()
	}
}

// work holds a slot until the run has ended and its resources are gone or quarantined.
func (d *Dispatcher) work(taken job) error {
	a := &activeRun{d: d, run: store.Run{ID: taken.RunID, ProjectID: taken.ProjectID}, prepared: make(chan struct{})}
	a.abort, a.endCleaning = context.WithCancel(d.life)
	a.stop, a.endSteps = context.WithCancel(a.abort)
	defer a.endCleaning()
	defer context.AfterFunc(d.open, a.endSteps)()
	defer func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		delete(d.active, taken.RunID)
	}()
	if err := d.persist(a.claim); err != nil {
		return nil //nolint:nilerr // it was cancelled or deleted, or stays queued for the next start
	}
	d.announce(everyRun)

	done := make(chan struct{})
	var following sync.WaitGroup
	following.Go(func() { a.rows.follow(done, a.endSteps) })
	finished, cause := a.carryOut()
	close(done)
	following.Wait()
	leftover := d.release(a.run.Key, a.traces...)
	completed := finished != nil && finished.Results.Status != record.Cancelled || a.proving != nil && a.proving.ran
	if cause == nil && !completed && a.stops.Load() == 0 {
		cause = failure.New(failure.System, shutDown, "the server was shut down", "服务器已关闭")
	}
	if a.teach != nil && finished != nil {
		if err := d.store.Write(d.life, a.teach); err != nil && !errors.Is(err, store.ErrNotFound) { // the environment may be gone
			d.options.Log.Error("the IDs that a run found were not kept", "run", a.run.ID, "error", err)
		}
	}
	err := d.persist(func() error { return a.conclude(finished, cause, leftover) })
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	return err
}

var errNotQueued = errors.New("the run is not to begin")

// claim moves a run out of the queue.
func (a *activeRun) claim() error {
	return a.d.update(a.run, func(_ *store.Tx, run *store.Run) error {
		if run.Status != store.Queued || a.d.open.Err() != nil {
			return errNotQueued
		}
		run.Status, run.StartedAt, run.QueuedMS = store.Precheck, time.Now(), max(time.Since(run.CreatedAt).Milliseconds(), 0)
		// Before the commit, so that a stop that no longer finds it queued finds it here.
		a.d.mu.Lock()
		defer a.d.mu.Unlock()
		a.run, a.rows, a.d.active[run.ID] = *run, newFollower(a.d, *run), a
		return nil
	})
}

// persist repeats a write until it succeeds, has no point or the server shuts down. On a full disk, runs so wait for room.
func (d *Dispatcher) persist(write func() error) error {
	for tries := 0; ; tries++ {
		err := write()
		if err == nil || errors.Is(err, errNotQueued) || errors.Is(err, store.ErrNotFound) || d.open.Err() != nil {
			return err
		}
		if tries%120 == 0 {
			d.options.Log.Error("cannot store a run's status, and will keep trying", "error", err)
		}
		select {
		case <-time.After(retryPause):
		case <-d.open.Done():
		}
	}
}

var errPanic = errors.New("panic")

// safely turns a panic into an error, so that it ends one run and not the server.
func safely(do func() error) (err error) {
	defer func() {
		if reason := recover(); reason != nil {
			err = fmt.Errorf("%w: %v\n%s", errPanic, reason, debug.Stack())
		}
	}()
	return do()
}

// carryOut returns the record, if the run got as far as having one, and what blocked or cut the run as a whole.
func (a *activeRun) carryOut() (finished *record.Run, cause *failure.Failure) {
	err := safely(a.prepare)
	if close(a.prepared); err != nil && a.stop.Err() != nil {
		return nil, nil
	} else if err != nil {
		return nil, a.d.causeOf(a.run, err)
	}
	if a.proving != nil {
		return nil, a.d.causeOf(a.run, safely(func() error { return a.proving.run(a.stop, a.abort) }))
	}
	a.begun.Record.Watch(a.rows.take)
	// Whether the browser has gone is for release to find out.
	err = safely(func() (err error) {
		var released <-chan error
		finished, released, err = a.begun.Execute(a.stop, a.abort)
		<-released
		return err
	})
	if errors.Is(err, errPanic) {
		_ = a.begun.Engine.Close()
		finished, _ = a.begun.Record.Close()
	}
	return finished, a.d.causeOf(a.run, err)
}

// conclude gives the run its final status, after all its other rows.
func (a *activeRun) conclude(finished *record.Run, cause *failure.Failure, leftover error) error {
	if finished != nil {
		a.rows.end(finished)
		if err := a.rows.flush(); errors.Is(err, errPanic) {
			finished, cause = nil, a.d.causeOf(a.run, err)
		} else if err != nil {
			return err
		} else if cause != nil && cause.Code == diskFull {
			_ = report.WriteAll(finished) // there may be room by now; the run says why if its reports are missing
		}
	} else if a.proving != nil {
		if err := a.rows.flush(); err != nil {
			return err
		}
	}
	meaning, err := a.d.assess(a.run, finished)
	if err != nil {
		return err
	}
	return a.d.update(a.run, func(tx *store.Tx, run *store.Run) error {
		run.FinishedAt, run.Failure = time.Now(), cause
		var err error
		switch {
		case finished != nil:
		case a.proving != nil:
			run.Status, run.DurationMS = a.proving.status(cause, a.stop.Err() != nil), time.Since(run.StartedAt).Milliseconds()
		case a.begun != nil:
			run.Status, err = record.Interrupted, tx.InterruptInstances(a.d.life, run)
		case a.stop.Err() != nil:
			run.Status = record.Cancelled
		default:
			run.Status = record.Blocked
		}
		err = errors.Join(err, a.d.summarise(tx, run, meaning), a.d.queue.tidy(a.d.life, tx))
		if leftover != nil {
			err = errors.Join(err, tx.PutQuarantine(a.d.life, *run, a.d.withoutFolder(leftover.Error())))
		}
		return err
	})
}
