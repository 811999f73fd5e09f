package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"sentinel/internal/quality"
	"sentinel/internal/record"
	"sentinel/internal/triage"
)

var triageCorpus = flag.String("triage-corpus", "bench/triage/*/*.yaml", "the applications whose failures are diagnosed")

var triageFlags = []string{"--retries", "1", "--timeout", "2s"}

// Most of a failing run is spent waiting.
const triageRunsAtOnce = 12

// induced is one run of an application. With no cause, it is the control: all cases, with no fault.
type induced struct {
	inducement
	app *application
	dir string
	run *record.Run
	err error
}

// scoreDiagnosis induces the corpus's failures, and compares each diagnosis with what was induced.
func scoreDiagnosis(ctx context.Context, o options, root string) (string, error) {
	apps, err := readApplications(*triageCorpus)
	if err != nil {
		return "", err
	}
	var runs []*induced
	var group errgroup.Group
	var starting sync.Mutex
	group.SetLimit(triageRunsAtOnce)
	for _, app := range apps {
		for i, in := range append([]inducement{{Fault: "no fault"}}, app.Induce...) {
			r := &induced{inducement: in, app: app, dir: filepath.Join(root, "triage", fmt.Sprintf("%s-%02d", app.name, i))}
			runs = append(runs, r)
			group.Go(func() error { r.err = r.make(ctx, o, &starting); return nil })
		}
	}
	_ = group.Wait()

	var failures []diagnosed
	var errs []error
	for _, r := range runs {
		for again := 0; r.err != nil && ctx.Err() == nil && again < 2; again++ { // a busy machine can spoil a run; its diagnoses have not been seen
			log.Printf("again, alone: %s (%s): %v", filepath.Base(r.dir), r.Fault, r.err)
			r.err = r.make(ctx, o, &starting)
		}
		if r.err != nil {
			errs = append(errs, fmt.Errorf("%s (%s): %w", r.dir, r.Fault, r.err))
			continue
		}
		diagnoses := triage.Diagnose(r.run, nil)
		for _, result := range r.run.Results.Cases {
			if result.Status != record.Passed {
				failures = append(failures, diagnosed{r, result.Name, diagnoses[result.Instance]})
			}
		}
	}
	if err := errors.Join(errs...); err != nil {
		return "", errors.Join(ctx.Err(), err)
	}
	return diagnosisReport(failures), nil
}

// make runs the real binary against a site of its own. It holds starting until the first request comes, so a busy machine starts fewer runs.
func (r *induced) make(ctx context.Context, o options, starting *sync.Mutex) error {
	starting.Lock()
	started := sync.OnceFunc(starting.Unlock)
	defer started()
	if err := errors.Join(ctx.Err(), os.RemoveAll(r.dir), r.app.writeCases(filepath.Join(r.dir, "cases"), r.app.cases(r.inducement))); err != nil {
		return err
	}
	site, err := newSite(r.app, r.inducement)
	if err != nil {
		return err
	}
	front, err := newFront(site, r.inducement, started)
	if err != nil {
		return err
	}
	words := append([]string{o.sentinel, "run", "cases", "--web-url", "http://" + front.address, "--out", "out"}, triageFlags...)
	if r.Serial {
		words = append(words, "--workers", "1")
	}
	command := newCommand(ctx, r.dir, words...)
	command.Env = append(command.Env, "SENTINEL_BROWSER="+o.browser)
	_, err = measureOrFail(command, false, 0, 1, 3)
	if err = errors.Join(err, front.close(true)); err != nil {
		return err
	}
	if r.run, err = record.Open(filepath.Join(r.dir, "out")); err != nil {
		return err
	}
	return r.check()
}

// check is an error unless the cases that should fail did, at least once, and the others passed. An outage may hit any case.
func (r *induced) check() error {
	var wrong []string
	for _, result := range r.run.Results.Cases {
		failed := result.Status == record.Failed || result.Status == record.PassedWithRecovery || result.Status == record.Blocked
		asMeant := result.Status == record.Passed || failed && r.Cause == quality.Environment
		if slices.Contains(r.Fails, result.Name) {
			asMeant = failed
		}
		if !asMeant {
			wrong = append(wrong, fmt.Sprintf("%q is %s", result.Name, result.Status))
		}
	}
	if len(wrong) > 0 {
		return errors.New(strings.Join(wrong, ", "))
	}
	return nil
}
