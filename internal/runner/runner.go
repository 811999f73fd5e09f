// Package runner takes one run from its files to its reports, for the command line and for the server.
package runner

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"sentinel/internal/engine"
	"sentinel/internal/record"
	"sentinel/internal/report"
	"sentinel/internal/settings"
	"sentinel/internal/testcase"
)

// NewID names a run. IDs sort by time.
func NewID() string { return time.Now().Format("20060102-150405-") + strings.ToLower(rand.Text()[:6]) }

// Load reads the cases at the settings' paths, and narrows them.
func Load(resolved *settings.Resolved, selection Selection) ([]*testcase.Case, error) {
	suite, err := LoadSuite(resolved)
	if err != nil {
		return nil, err
	}
	return selection.Narrow(suite.Cases)
}

// Narrow keeps the cases and rows that are selected. Its error says that none is left, or that a name is unknown.
func (s Selection) Narrow(cases []*testcase.Case) ([]*testcase.Case, error) {
	// Beside a name that matches, a misspelt one would leave its case out of a run that passes.
	for _, name := range s.Names {
		if !slices.ContainsFunc(cases, func(c *testcase.Case) bool { return isCalled(c, name) }) {
			return nil, fmt.Errorf("--case: no case is called %q or covers it", name)
		}
	}
	if cases = s.apply(cases); len(cases) == 0 {
		return nil, errors.New("no case is left by --tag, --case and --row")
	}
	return cases, nil
}

// Run is a run whose plan is on disk and whose first step is still to come.
type Run struct {
	Record  *record.Writer
	Engine  *engine.Engine
	program *engine.Program
}

// Begin freezes cases in a folder. The caller gives the plan its ID, version, scope and time in a queue, and the host all but its sink and product.
func Begin(folder string, plan record.Plan, cases []*testcase.Case, resolved *settings.Resolved, host engine.Host) (*Run, error) {
	program := engine.Prepare(cases, resolved.Engine, host.Masker, host.Secret)
	plan.Format, plan.CreatedAt, plan.Seed = record.Format, time.Now(), resolved.Engine.Seed
	plan.Settings, plan.Contracts, plan.Cases = resolved.Recorded(), program.Contracts, program.Planned
	plan.Settings.RerunFlags = append(plan.Settings.RerunFlags, flowFlags(cases, slices.Concat(resolved.Paths, resolved.Load.FlowFolders))...)
	writer, err := record.Create(folder, &plan, record.Options{Masker: host.Masker, EvidenceBytes: resolved.EvidenceBytes})
	if err != nil {
		return nil, err
	}
	host.Sink, host.Product = writer, "Sentinel/"+plan.Version
	return &Run{Record: writer, Engine: engine.New(resolved.Engine, host), program: program}, nil
}

// Execute runs the cases, closes the record and writes the reports. An error says that the folder could not be written; the run is
// returned all the same. The browser ends meanwhile, and released tells whether it has.
func (r *Run) Execute(stop, abort context.Context) (finished *record.Run, released <-chan error, err error) {
	runErr := r.Engine.Run(stop, abort, r.program)
	closed := make(chan error, 1)
	go func() { closed <- r.Engine.Close() }()
	finished, err = r.Record.Close()
	return finished, closed, cmp.Or(runErr, err, report.WriteAll(finished))
}
