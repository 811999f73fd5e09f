// Package dispatch queues runs and carries them out, each in a slot and with resources of its own.
package dispatch

import (
	"cmp"
	"context"
	"log/slog"
	"path/filepath"
	"sync"

	"sentinel/internal/library"
	"sentinel/internal/store"
	"sentinel/internal/vault"
)

// Options are what a dispatcher works with.
type Options struct {
	Store   *store.Store
	Vault   *vault.Vault
	Library *library.Library
	Data    string // the server's folder, which no other server uses
	Slots   int    // how many runs go at once
	Browser string // the executable; empty finds one
	Log     *slog.Logger
	Version string
}

// Dispatcher owns the queue and the slots.
type Dispatcher struct {
	options Options
	store   *store.Store
	queue   *queue

	// life outlasts any request. Within it, open ends when the server begins to shut down.
	life, open context.Context
	shut       context.CancelFunc
	patrolling sync.WaitGroup

	answering, reviewing, rechecking sync.Mutex

	mu        sync.Mutex
	active    map[int64]*activeRun
	listeners map[chan struct{}]int64 // each with its run's ID
}

// New settles the runs that a crash cut short, and then starts on those that are queued.
func New(ctx context.Context, options Options) (_ *Dispatcher, err error) {
	options.Slots, options.Log = max(options.Slots, 1), cmp.Or(options.Log, slog.New(slog.DiscardHandler))
	if options.Data, err = filepath.Abs(options.Data); err != nil {
		return nil, err
	}
	d := &Dispatcher{
		options: options, store: options.Store, life: context.WithoutCancel(ctx), active: map[int64]*activeRun{}, listeners: map[chan struct{}]int64{},
	}
	if d.queue, err = newQueue(ctx, options, d.work); err != nil {
		return nil, err
	}
	queued, err := d.recoverRuns(ctx)
	if err != nil {
		return nil, err
	}
	d.open, d.shut = context.WithCancel(d.life)
	if err := d.queue.start(d.life, d.store, queued); err != nil {
		d.shut()
		return nil, err
	}
	d.patrolling.Go(d.patrol)
	return d, nil
}

// Close stops the running runs and waits for their cleanup. Queued ones stay queued.
func (d *Dispatcher) Close() error {
	d.shut()
	d.patrolling.Wait()
	return d.queue.client.Stop(d.life)
}

// Folder holds a run's record, if it got as far as having one.
func (d *Dispatcher) Folder(run store.Run) string {
	return filepath.Join(d.options.Data, "runs", run.Key)
}

func (d *Dispatcher) workFolder(key string, below ...string) string {
	return filepath.Join(d.options.Data, "work", key, filepath.Join(below...))
}

// Changed signals after a run's rows or its place in the queue may have changed. Signals that are not taken merge into one.
func (d *Dispatcher) Changed(runID int64) (signals <-chan struct{}, cancel func()) {
	listener := make(chan struct{}, 1)
	d.mu.Lock()
	defer d.mu.Unlock()
	d.listeners[listener] = runID
	return listener, func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		delete(d.listeners, listener)
	}
}

// everyRun is announced when the queue has moved.
const everyRun = 0

func (d *Dispatcher) announce(runID int64) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for listener, wanted := range d.listeners {
		if runID == wanted || runID == everyRun {
			nudge(listener)
		}
	}
}

func nudge(signals chan struct{}) {
	select {
	case signals <- struct{}{}:
	default:
	}
}

// activeRun returns nil for a run that holds no slot, or is another project's.
func (d *Dispatcher) activeRun(projectID, runID int64) *activeRun {
	d.mu.Lock()
	defer d.mu.Unlock()
	if a := d.active[runID]; a != nil && a.run.ProjectID == projectID {
		return a
	}
	return nil
}

// Queue tells how the slots are used.
func (d *Dispatcher) Queue(ctx context.Context, projectID int64) (Queue, error) {
	return d.queueIn(ctx, d.store.Reader, projectID)
}

func (d *Dispatcher) queueIn(ctx context.Context, db store.Reader, projectID int64) (Queue, error) {
	queue := Queue{Slots: d.options.Slots, Runs: []store.Run{}, Quarantine: []store.Quarantine{}}
	runs, err := db.UnfinishedRuns(ctx)
	if err != nil {
		return queue, err
	}
	for _, run := range runs {
		if run.Status == store.Queued {
			queue.Queued++
			run.Place = queue.Queued
		} else {
			queue.Busy++
		}
		if run.ProjectID == projectID {
			queue.Runs = append(queue.Runs, run)
		}
	}
	quarantines, err := db.Quarantines(ctx)
	for _, quarantine := range quarantines {
		if quarantine.ProjectID == projectID {
			queue.Quarantine = append(queue.Quarantine, quarantine)
		}
	}
	return queue, err
}
