package dispatch

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"sentinel/internal/record"
	"sentinel/internal/runner"
	"sentinel/internal/store"
)

// Start queues a run, with its files, settings and secrets as they are now.
func (d *Dispatcher) Start(ctx context.Context, request Request) (store.Run, error) {
	if earlier, err := d.repeated(ctx, request); !errors.Is(err, store.ErrNotFound) {
		return earlier, err
	}
	return d.enqueue(ctx, request, nil)
}

func (d *Dispatcher) enqueue(ctx context.Context, request Request, proof *store.ProofProgress) (store.Run, error) {
	frozen, err := d.freeze(ctx, request)
	if err == nil && proof != nil {
		err = d.refuseProtected(ctx, frozen.Environment)
	}
	if err != nil {
		return store.Run{}, err
	}
	resolved, err := frozen.resolve()
	if err != nil {
		return store.Run{}, err
	}
	frozen.Options.Seed = strconv.FormatUint(resolved.Engine.Seed, 10)
	recorded := resolved.Recorded()
	run := store.Run{
		ProjectID: request.By.ProjectID, Key: runner.NewID(), IdempotencyKey: request.IdempotencyKey, StartedBy: request.By.Name,
		Title: titleOf(request, proof != nil), EnvironmentID: request.EnvironmentID, Environment: recorded.Environment,
		WebURL: recorded.WebURL, APIURL: recorded.APIURL,
		FeedsGate: request.EnvironmentID != 0 && proof == nil, Protected: frozen.Environment.Protected, Seed: frozen.Options.Seed,
		Row: request.Options.Row, Proof: proof, Build: recorded.Build, Status: store.Queued, CreatedAt: time.Now(),
	}
	sealed, err := frozen.seal(d.options.Vault, run)
	if err != nil {
		return store.Run{}, err
	}
	err = d.store.Write(ctx, func(tx *store.Tx) (err error) {
		for _, content := range request.Uploaded {
			if _, err := tx.PutBlob(ctx, content); err != nil {
				return err
			}
		}
		if run.FeedsGate {
			if err := tx.JoinBuild(ctx, &run); err != nil {
				return err
			}
		}
		if err := tx.AddRun(ctx, &run, store.RunInput{Bundle: request.Bundle, Sealed: sealed}); err != nil {
			return err
		}
		if err := d.queue.add(ctx, tx, run); err != nil {
			return err
		}
		if run, err = tx.Job(ctx, run.ProjectID, run.ID); err != nil { // now with its place
			return err
		}
		return tx.Audit(ctx, request.By, kindOf(run)+".start", nameOf(run))
	})
	if errors.Is(err, store.ErrTaken) && request.IdempotencyKey != "" {
		return d.repeated(ctx, request)
	}
	nudge(d.queue.bell)
	return run, err
}

func (d *Dispatcher) repeated(ctx context.Context, request Request) (store.Run, error) {
	if request.IdempotencyKey == "" {
		return store.Run{}, store.ErrNotFound
	}
	return d.store.RunStartedWith(ctx, request.By.ProjectID, request.IdempotencyKey)
}

func titleOf(request Request, isProof bool) string {
	const longest = 200
	title := strings.TrimSpace(request.Title)
	if title == "" && !isProof { // a proof job is known by its number of cases
		title = strings.Join(request.Bundle.Paths, ", ")
	}
	if letters := []rune(title); len(letters) > longest {
		title = string(letters[:longest-1]) + "…"
	}
	return store.Storable(title)
}

func nameOf(run store.Run) string { return fmt.Sprintf("#%d %s", run.ID, run.Title) }

func kindOf(run store.Run) string {
	if run.Proof != nil {
		return "proof"
	}
	return "run"
}

var errEnded = errors.New("the run has ended")

// Stop cancels a queued run. Of a running one it ends the steps, after which cleanup runs; a second stop ends that too.
// A run that has ended stays as it is.
func (d *Dispatcher) Stop(ctx context.Context, by store.Actor, runID int64) (run store.Run, err error) {
	err = d.store.Write(ctx, func(tx *store.Tx) (err error) {
		run, err = tx.UpdateRun(ctx, by.ProjectID, runID, func(run *store.Run) error {
			if run.Ended() {
				return errEnded
			}
			run.Stops, run.StoppedBy = min(run.Stops+1, 2), by.Name
			if run.Status == store.Queued {
				run.Status, run.FinishedAt, run.QueuedMS = record.Cancelled, time.Now(), time.Since(run.CreatedAt).Milliseconds()
			}
			return nil
		})
		if err != nil {
			return err
		}
		return tx.Audit(ctx, by, kindOf(run)+".stop", nameOf(run))
	})
	if errors.Is(err, errEnded) {
		return d.store.Job(ctx, by.ProjectID, runID)
	}
	// A full disk must not keep a run from being stopped.
	if a := d.activeRun(by.ProjectID, runID); a != nil && (err == nil || errors.Is(err, store.ErrFull)) {
		a.halt()
	}
	d.announce(everyRun)
	return run, err
}
