package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"path/filepath"
	"time"

	"sentinel/internal/quality"
	"sentinel/internal/record"
	"sentinel/internal/store"
)

// history is the runs of a seeded project, the recorded one included.
type history struct {
	full, small []int64 // IDs of the runs of all cases, and of the others
	stepResults int
}

// addHistory copies a recorded run's rows into new runs until the project has its step results: some runs of all cases, evenly spread
// among many of 1 to 30 neighbouring cases. Each run of all begins a build.
// The copies have no folders. No server may be using the data folder.
func addHistory(ctx context.Context, data string, recorded store.Run, size projectSize) (h history, err error) {
	db, err := store.OpenSQLite(ctx, filepath.Join(data, "sentinel.db"))
	if err != nil {
		return h, err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	all, err := rowsOfEach(ctx, db, recorded)
	if err != nil {
		return h, err
	}
	started, random := time.Now(), rand.New(rand.NewPCG(1, 1))
	h.full, h.stepResults = []int64{recorded.ID}, countSteps(all)
	for h.stepResults < size.steps && err == nil {
		goal := size.steps * len(h.full) / size.fullRuns
		err = db.Write(ctx, func(tx *store.Tx) error {
			for h.stepResults < goal {
				first := random.IntN(len(all))
				if err := h.add(ctx, tx, &h.small, recorded, all[first:min(first+1+random.IntN(30), len(all))]); err != nil {
					return err
				}
			}
			if len(h.full) == size.fullRuns {
				return nil
			}
			return h.add(ctx, tx, &h.full, recorded, all)
		})
	}
	log.Printf("server: %d step results in %d runs, copied in %.0f s", h.stepResults, len(h.full)+len(h.small), time.Since(started).Seconds())
	return h, err
}

type instanceRows struct {
	instance store.Instance
	steps    []store.Step
}

func rowsOfEach(ctx context.Context, db *store.Store, run store.Run) ([]instanceRows, error) {
	page, err := db.Instances(ctx, run, store.InstanceFilter{}, store.Paging{Limit: run.Counts.Total})
	all := make([]instanceRows, len(page.Items))
	for i := 0; i < len(all) && err == nil; i++ {
		all[i].instance = page.Items[i]
		all[i].steps, err = db.Steps(ctx, run, page.Items[i].Number)
	}
	return all, err
}

func countSteps(all []instanceRows) (count int) {
	for _, rows := range all {
		count += len(rows.steps)
	}
	return count
}

// add stores an ended run of some instances, half an hour after the one before, and notes its ID.
func (h *history) add(ctx context.Context, tx *store.Tx, ids *[]int64, run store.Run, chosen []instanceRows) error {
	number := len(h.full) + len(h.small)
	later := time.Duration(number) * 30 * time.Minute
	run.ID, run.Key, run.LastHash = 0, fmt.Sprintf("%s-%d", run.Key, number), ""
	run.CreatedAt, run.StartedAt, run.FinishedAt = run.CreatedAt.Add(later), run.StartedAt.Add(later), run.FinishedAt.Add(later)
	run.Status, run.Counts = record.Passed, record.Counts{Total: len(chosen)}
	var rows store.RunRows
	var bundle store.Bundle
	for i, one := range chosen {
		instance := one.instance
		if instance.Number = i + 1; instance.Status == record.Passed {
			run.Counts.Passed++
		} else {
			run.Status, run.Counts.Failed = record.Failed, run.Counts.Failed+1
		}
		rows.Instances = append(rows.Instances, instance)
		bundle.Cases = append(bundle.Cases, store.BundleCase{ID: instance.CaseID, Version: instance.CaseVersion, Path: instance.File, Approved: true})
		for _, step := range one.steps {
			step.Instance = instance.Number
			rows.Steps = append(rows.Steps, step)
		}
	}
	run.Title = chosen[0].instance.File
	if run.Build = fmt.Sprint(len(h.full)); ids == &h.full {
		run.Build = fmt.Sprint(len(h.full) + 1)
	}
	if err := errors.Join(tx.JoinBuild(ctx, &run), tx.AddRun(ctx, &run, store.RunInput{Bundle: bundle})); err != nil {
		return err
	}
	*ids, h.stepResults = append(*ids, run.ID), h.stepResults+len(rows.Steps)
	results, tested := make([]store.LastResult, len(chosen)), make([]store.TestedCase, len(chosen))
	for i, in := range rows.Instances {
		tested[i] = testedCase(run, in)
		results[i] = store.LastResult{
			CaseID: in.CaseID, CaseVersion: in.CaseVersion, RunID: run.ID, Instance: in.Number, Status: in.Status, At: run.FinishedAt,
		}
	}
	return errors.Join(tx.PutRunRows(ctx, &run, rows), tx.PutLastResults(ctx, results), tx.PutTestedCases(ctx, run, tested), tx.Audit(ctx,
		store.Actor{ProjectID: run.ProjectID, Name: run.StartedBy}, "run.start", fmt.Sprintf("#%d %s", run.ID, run.Title)))
}

// testedCase is a copied instance as the gate sees it. One case in 50 needed a retry, so that there is a flaky list to read.
func testedCase(run store.Run, in store.Instance) store.TestedCase {
	result := quality.Result{Status: in.Status, Run: run.ID, Instance: in.Number}
	if in.Diagnosis != nil {
		result.Cause, result.Group = in.Diagnosis.Cause, in.Diagnosis.Group
	}
	outcome := quality.Outcome{
		Run: run.ID, Instance: in.Number, Build: run.Build, Status: in.Status, Cause: result.Cause, DurationMS: in.DurationMS,
		Retried: in.CaseID%50 == 1, Fingerprint: fmt.Sprintf("%016x", in.CaseID),
	}
	calls := []string{fmt.Sprint("GET /stock/", in.CaseID), fmt.Sprint("GET /stock/", in.CaseID, "/state")}
	return store.TestedCase{Case: quality.Case{ID: in.CaseID, Result: result}, Version: in.CaseVersion, Outcome: &outcome, Calls: calls}
}
