package dispatch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"sentinel/internal/failure"
	"sentinel/internal/record"
	"sentinel/internal/report"
	"sentinel/internal/store"
)

// recoverRuns settles the runs that held a slot when the server last ended, and returns those that are queued.
func (d *Dispatcher) recoverRuns(ctx context.Context) (queued []store.Run, _ error) {
	runs, err := d.store.UnfinishedRuns(ctx)
	if err != nil {
		return nil, err
	}
	for _, run := range runs {
		if run.Status == store.Queued {
			queued = append(queued, run)
		} else if err := d.settle(ctx, run); err != nil {
			return nil, fmt.Errorf("cannot settle run %d, which was cut short: %w", run.ID, err)
		}
	}
	return queued, nil
}

// settle ends a run with what its record says. No step is ever taken again, since it may have had its effect.
func (d *Dispatcher) settle(ctx context.Context, run store.Run) error {
	leftover := d.release(run.Key)
	cause := failure.New(failure.System, "server-ended", "the server ended while this run was under way, so its cleanup did not run",
		"服务器在运行过程中意外结束，清理步骤没有执行").Try("remove what it may have left in the application, then run it again", "请清除它可能留在被测应用中的数据，然后重新运行")
	recorded, err := d.recordOf(run)
	if recorded != nil && err == nil {
		err = report.WriteAll(recorded)
	}
	if err != nil {
		d.options.Log.Error("cannot read or report a run that was cut short", "run", run.ID, "error", err)
	} else if recorded != nil && recorded.Results.Status != record.Interrupted {
		cause = nil // it had ended, and only its rows did not say so yet
	}
	meaning, err := d.assess(run, recorded)
	if err != nil {
		return err
	}
	return d.update(run, func(tx *store.Tx, run *store.Run) (err error) {
		run.Status, run.Failure, run.FinishedAt = record.Interrupted, cause, time.Now()
		if recorded == nil {
			err = tx.InterruptInstances(ctx, run)
		} else if err = d.rewrite(ctx, tx, run, recorded.Results.Cases); len(recorded.Events) > 0 {
			run.FinishedAt = recorded.Events[len(recorded.Events)-1].At
		}
		if err == nil && leftover != nil {
			err = tx.PutQuarantine(ctx, *run, d.withoutFolder(leftover.Error()))
		}
		if err != nil {
			return err
		}
		return d.summarise(tx, run, meaning)
	})
}

// recordOf opens a run's record. One that was cut before it could take an event gets an empty one, to have reports like any other.
// A proof job has none.
func (d *Dispatcher) recordOf(run store.Run) (*record.Run, error) {
	if run.Proof != nil {
		return nil, nil
	}
	folder := d.Folder(run)
	if _, err := os.Stat(filepath.Join(folder, record.EventsFile)); !errors.Is(err, fs.ErrNotExist) {
		return record.Open(folder)
	}
	if run.Counts.Total > 0 {
		return nil, errors.New("its events are missing")
	}
	if err := os.RemoveAll(folder); err != nil {
		return nil, err
	}
	writer, err := record.Create(folder, &record.Plan{
		Format: record.Format, RunID: run.Key, Version: d.options.Version, CreatedAt: run.StartedAt, QueuedMS: run.QueuedMS, Folder: shownFolder,
		Settings: record.Settings{Environment: run.Environment, WebURL: run.WebURL, APIURL: run.APIURL, Language: "en"},
	}, record.Options{})
	if err != nil {
		return nil, err
	}
	return writer.Close()
}
