package dispatch

import (
	"errors"
	"maps"
	"reflect"
	"slices"
	"sync"
	"time"

	"sentinel/internal/record"
	"sentinel/internal/store"
)

const (
	// batchPause is how long changes gather between two transactions.
	batchPause = 100 * time.Millisecond
	// batchInstances keeps a transaction short, since other writers wait for it.
	batchInstances = 200
)

// follower keeps a run's rows in step with its record.
type follower struct {
	d       *Dispatcher
	run     store.Run
	origins []store.BundleCase // of each planned case
	wake    chan struct{}

	mu          sync.Mutex
	instances   []followed
	dirty       map[int]bool
	counts      record.Counts
	begun       bool // a step has been taken
	questions   int
	reviewMS    int64
	browserOpen bool
	unstored    unstoredProofs

	// written holds the step rows of the instances under way, so that only those that change are written again.
	written map[int][]store.Step
}

// followed is one instance as far as its events go.
type followed struct {
	c        *record.Case
	row      int
	origin   store.BundleCase
	attempts [][]*record.Event
	result   *record.CaseResult // once it has ended
	question *question
}

func newFollower(d *Dispatcher, run store.Run) *follower {
	return &follower{d: d, run: run, wake: make(chan struct{}, 1), dirty: map[int]bool{}, written: map[int][]store.Step{}}
}

// change makes a change that the rows must show.
func (f *follower) change(apply func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	apply()
	nudge(f.wake)
}

// take is called by the record's writer, which waits for it.
func (f *follower) take(progress record.Progress) {
	f.change(func() {
		event := progress.Event
		if f.counts = progress.Counts; f.instances == nil {
			f.plan(progress.Plan)
		}
		if progress.Case == nil {
			return
		}
		in := &f.instances[event.Instance-1]
		if len(in.attempts) < max(event.Attempt, 1) {
			in.attempts = append(in.attempts, nil)
		}
		in.attempts[len(in.attempts)-1] = append(in.attempts[len(in.attempts)-1], event)
		if in.result = progress.Finished; in.result != nil {
			in.attempts = nil
		}
		if progress.Step != nil && progress.Step.Type == "REQUEST_HUMAN" {
			f.reviewMS += event.DurationMS
		}
		f.begun = f.begun || event.Kind == record.StepStarted || event.Kind == record.StepFinished
		f.dirty[event.Instance] = true
	})
}

func (f *follower) plan(plan *record.Plan) {
	for i := range plan.Cases {
		c := &plan.Cases[i]
		for n := range max(len(c.Rows), 1) {
			in := followed{c: c, origin: f.origins[i]}
			if len(c.Rows) > 0 {
				in.row = c.Rows[n].Number
			}
			f.instances = append(f.instances, in)
			f.dirty[len(f.instances)] = true
		}
	}
}

// end takes the instances that ended with their run, and so have no event to say it.
func (f *follower) end(recorded *record.Run) {
	f.change(func() {
		if f.instances == nil {
			f.plan(recorded.Plan)
		}
		for i := range f.instances {
			if in := &f.instances[i]; in.result == nil {
				in.result, f.dirty[i+1] = &recorded.Results.Cases[i], true
			}
		}
	})
}

func (in followed) rows(number int) rows {
	if in.result != nil {
		return rowsOf(in.result, in.origin)
	}
	result := record.CaseResult{Instance: number, Case: in.c, Row: in.row}
	for i, events := range in.attempts {
		if i > 0 {
			result.Earlier = append(result.Earlier, result.AttemptResult)
		}
		result.AttemptResult = record.Judge(in.c, events)
	}
	switch result.Failure, result.Cleanup = nil, ""; {
	case in.c.Skip != "":
		result.Status = record.Skipped
	case len(in.attempts) == 0:
		result.Status = store.Queued
	default:
		result.Status = store.Running
	}
	r := rowsOf(&result, in.origin)
	if in.question != nil {
		r.instance.Status, r.instance.Question = store.WaitingHuman, &in.question.Question
	}
	return r
}

// follow writes batches until done is closed. A batch that fails is tried again with the next. If none can succeed it calls lost.
func (f *follower) follow(done <-chan struct{}, lost func()) {
	for {
		select {
		case <-done:
			return
		case <-f.wake:
		}
		pause := batchPause
		if err := f.flush(); errors.Is(err, store.ErrNotFound) || errors.Is(err, errPanic) {
			lost()
			return
		} else if err != nil {
			f.d.options.Log.Error("cannot store a run's progress", "run", f.run.ID, "error", err)
			pause = retryPause
			nudge(f.wake)
		}
		select {
		case <-done:
			return
		case <-time.After(pause):
		}
	}
}

// flush writes all that has changed.
func (f *follower) flush() error {
	f.mu.Lock()
	numbers := slices.Sorted(maps.Keys(f.dirty))
	f.mu.Unlock()
	for {
		part := numbers[:min(len(numbers), batchInstances)]
		if err := safely(func() error { return f.write(part) }); err != nil {
			f.mu.Lock()
			defer f.mu.Unlock()
			for _, number := range part {
				f.dirty[number] = true
				delete(f.written, number)
			}
			return err
		}
		if numbers = numbers[len(part):]; len(numbers) == 0 {
			return nil
		}
	}
}

func (f *follower) write(numbers []int) error {
	f.mu.Lock()
	taken := make([]followed, len(numbers))
	for i, number := range numbers {
		taken[i] = f.instances[number-1]
		taken[i].attempts = slices.Clone(taken[i].attempts)
		delete(f.dirty, number)
	}
	counts, reviewMS, begun, waiting, browserOpen := f.counts, f.reviewMS, f.begun, f.questions > 0, f.browserOpen
	unstored := f.unstored
	f.mu.Unlock()

	var batch store.RunRows
	for i, number := range numbers {
		r, before := taken[i].rows(number), f.written[number]
		if len(r.steps) < len(before) {
			batch.Anew, before = append(batch.Anew, number), nil
		}
		for at, step := range r.steps {
			if at >= len(before) || !reflect.DeepEqual(step, before[at]) {
				batch.Steps = append(batch.Steps, step)
			}
		}
		batch.Instances = append(batch.Instances, r.instance)
		if f.written[number] = r.steps; taken[i].result != nil {
			delete(f.written, number)
		}
	}
	err := f.d.update(f.run, func(tx *store.Tx, run *store.Run) error {
		if run.Counts, run.ReviewMS, run.BrowserOpen = counts, reviewMS, browserOpen; waiting {
			run.Status = store.WaitingHuman
		} else if begun || run.Status == store.WaitingHuman {
			run.Status = store.Running
		}
		if run.Proof != nil {
			return unstored.store(f.d.life, tx, run.Proof)
		}
		return tx.PutRunRows(f.d.life, run, batch)
	})
	if err == nil {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.unstored.proofs = f.unstored.proofs[len(unstored.proofs):]
	}
	return err
}

// update changes a run's rows in one transaction, and tells those who listen.
func (d *Dispatcher) update(run store.Run, change func(*store.Tx, *store.Run) error) error {
	defer d.announce(run.ID)
	return d.store.Write(d.life, func(tx *store.Tx) error {
		_, err := tx.UpdateRun(d.life, run.ProjectID, run.ID, func(run *store.Run) error { return change(tx, run) })
		return err
	})
}
