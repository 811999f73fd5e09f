// Package prove finds out whether cases are able to fail, by running them again under injected faults.
package prove

import (
	"context"
	"errors"

	"sentinel/internal/engine"
	"sentinel/internal/quality"
	"sentinel/internal/settings"
	"sentinel/internal/testcase"
)

// FileName is that of the proofs in a job's folder.
const FileName = "proof.json"

// ErrProtected refuses a job whose environment is protected.
var ErrProtected = errors.New("faults are never injected on a protected environment")

// Job is cases to prove, and what they run with.
type Job struct {
	// Folder takes proof.json, and the record of every run that was made for it.
	Folder      string
	ID, Version string // of the job, and of Sentinel
	Cases       []*testcase.Case
	Settings    *settings.Resolved
	// Host is as for a run, with no sink. Its learner is not used.
	Host engine.Host
	// Progress, if set, is called after each run of a case, one call at a time.
	Progress func(Progress)
}

// Progress is how far a job has come.
type Progress struct {
	// Planned grows as the clean runs show which faults apply.
	Done, Planned int
	// Proof is set when a case has its verdict.
	Proof *quality.Proof
}

// Run proves a job's cases. Cancelling stop ends the steps, after which cleanup still runs; cancelling abort ends that too.
// Cases that are skipped, or that a stop left unfinished, have no proof. The browser ends meanwhile, and released tells whether it has.
func Run(stop, abort context.Context, job Job) (proofs quality.Proofs, released <-chan error, err error) {
	closed := make(chan error, 1)
	closed <- nil
	return quality.Proofs{Format: quality.ProofFormat}, closed, errors.Join(stop.Err(), abort.Err(), errors.ErrUnsupported)
}
