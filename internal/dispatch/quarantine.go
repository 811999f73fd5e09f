package dispatch

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"sentinel/internal/engine"
	"sentinel/internal/failure"
	"sentinel/internal/store"
)

const (
	// tracePattern names the files in a work folder that tell, after a crash too, which browsers its run started.
	tracePattern = "browser-*.json"
	recheckEvery = 15 * time.Second
)

func (a *activeRun) browserStarted(trace engine.BrowserTrace) {
	a.rows.change(func() { a.rows.browserOpen = true })
	a.tracesMu.Lock()
	defer a.tracesMu.Unlock()
	a.traces = append(a.traces, trace)
	encoded, _ := json.Marshal(trace) // numbers and text
	if err := os.WriteFile(a.d.workFolder(a.run.Key, "browser-"+strconv.Itoa(trace.PID)+".json"), encoded, 0o600); err != nil {
		a.d.options.Log.Warn("cannot note a run's browser", "run", a.run.ID, "error", err)
	}
}

// release removes a run's work folder once its browsers are gone. It ends no process. Its error says what is left.
func (d *Dispatcher) release(key string, traces ...engine.BrowserTrace) (err error) {
	folder := d.workFolder(key)
	names, _ := fs.Glob(os.DirFS(folder), tracePattern) // the pattern is sound
	for _, name := range names {
		var trace engine.BrowserTrace
		if encoded, err := os.ReadFile(filepath.Join(folder, name)); err != nil {
			return err
		} else if json.Unmarshal(encoded, &trace) == nil { // a power cut, which may leave the file empty, leaves no process
			traces = append(traces, trace)
		}
	}
	for _, trace := range traces {
		trace.Folder = "" // it lies in the work folder, wherever the data folder is by now
		if err := trace.Clear(); err != nil {
			return errors.Unwrap(err)
		}
	}
	return os.RemoveAll(folder)
}

// Recheck lifts each quarantine whose browser and work folder are gone by now.
func (d *Dispatcher) Recheck(ctx context.Context) error {
	d.rechecking.Lock()
	defer d.rechecking.Unlock()
	quarantines, err := d.store.Quarantines(ctx)
	for _, held := range quarantines {
		leftover := d.release(held.RunKey)
		err = errors.Join(err, d.store.Write(ctx, func(tx *store.Tx) error {
			if leftover == nil {
				return tx.LiftQuarantine(ctx, held.RunKey)
			}
			return tx.PutQuarantine(ctx, store.Run{ID: held.RunID, ProjectID: held.ProjectID, Key: held.RunKey}, d.withoutFolder(leftover.Error()))
		}))
	}
	return err
}

// patrol rechecks soon after a start, when the browsers of a crash are on their way out, and then now and then. It also clears unused files away.
func (d *Dispatcher) patrol() {
	for pause := time.Second; ; pause = min(2*pause, recheckEvery) {
		select {
		case <-d.open.Done():
			return
		case <-time.After(pause):
		}
		if err := d.Recheck(d.life); err != nil {
			d.options.Log.Error("cannot recheck the quarantine", "error", err)
		}
		d.removeUnusedFiles()
	}
}

func (d *Dispatcher) removeUnusedFiles() {
	if err := d.store.RemoveUnusedBlobs(d.life); err != nil {
		d.options.Log.Error("cannot remove the files that nothing refers to", "error", err)
	}
}

// DeleteProject has remove delete a project that is at rest, and then removes its files and the records of its runs.
func (d *Dispatcher) DeleteProject(ctx context.Context, projectID int64, remove func(*store.Tx) error) error {
	var keys []string
	err := d.store.Write(ctx, func(tx *store.Tx) error {
		queue, err := d.queueIn(ctx, tx.Reader, projectID)
		if err != nil {
			return err
		}
		if len(queue.Runs)+len(queue.Quarantine) > 0 {
			return failure.New(failure.Policy, "active-runs", "the project has runs that are queued, running or quarantined", "该项目还有排队中、运行中或被隔离的运行").
				Try("stop them, or wait until they have ended", "请先停止它们，或等待其结束")
		}
		if keys, err = tx.RunKeys(ctx, projectID); err != nil {
			return err
		}
		return remove(tx)
	})
	if err != nil {
		return err
	}
	d.removeUnusedFiles()
	for _, key := range keys {
		if err := os.RemoveAll(d.Folder(store.Run{Key: key})); err != nil {
			d.options.Log.Error("cannot remove the record of a deleted project's run", "error", err)
		}
	}
	return nil
}
