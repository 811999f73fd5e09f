// Package prove finds out whether cases are able to fail, by running them again under injected faults.
package prove

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"sentinel/internal/engine"
	"sentinel/internal/quality"
	"sentinel/internal/record"
	"sentinel/internal/runner"
	"sentinel/internal/settings"
	"sentinel/internal/testcase"
)

// The names in a job's folder. The two folders are those of ordinary runs.
const (
	FileName     = "proof.json"
	CleanFolder  = "clean"  // each case once
	FaultsFolder = "faults" // each case under each of its faults, and then once more without
)

// ErrProtected refuses a job whose environment is protected.
var ErrProtected = errors.New("faults are never injected on a protected environment")

// Job is cases to prove, and what they run with.
type Job struct {
	// Folder takes proof.json, and the record of every run that was made for it.
	Folder      string
	ID, Version string // of the job, and of Sentinel
	Cases       []*testcase.Case
	Settings    *settings.Resolved
	// Host is as for a run, with no sink. Its learner and its person are not used.
	Host engine.Host
	// Progress, if set, is called after each run of a case, one call at a time.
	Progress func(Progress)
}

// Progress is how far a job has come.
type Progress struct {
	// Planned grows as the clean runs show which faults apply.
	Done, Planned int
	// Case is set when one of the job's has been dealt with: it has its Proof, or Skip says why it has none.
	Case  *testcase.Case
	Proof *quality.Proof
	Skip  string
	// Steps comes with Proof: the planned steps, by which its faults count.
	Steps []record.Step
}

// Run proves a job's cases. Cancelling stop ends the steps, after which cleanup still runs; cancelling abort ends that too.
// Cases that are skipped, or that a stop left unfinished, have no proof. The browser ends meanwhile, and released tells whether it has.
func Run(stop, abort context.Context, job Job) (proofs quality.Proofs, released <-chan error, err error) {
	p := newProver(job)
	proofs = quality.Proofs{Format: quality.ProofFormat, Cases: []quality.Proof{}}
	if job.Settings.Protected {
		return proofs, p.released(), ErrProtected
	}
	if err := p.cleanRound(stop, abort); err != nil {
		return proofs, p.released(), err
	}
	err = p.faultsRound(stop, abort)
	for _, s := range p.subjects {
		if s.proof != nil {
			proofs.Cases = append(proofs.Cases, *s.proof)
		}
	}
	return proofs, p.released(), cmp.Or(err, write(filepath.Join(job.Folder, FileName), proofs))
}

// prover takes a job through its two rounds. Each is a run like any other, so files, locks and cases that run alone keep their order.
type prover struct {
	Job
	subjects      []*subject
	done, planned int
	browsers      []<-chan error
}

func newProver(job Job) *prover {
	resolved := *job.Settings
	// A retry or a second look would see the product without its fault, and a proof speaks for no build.
	resolved.Engine.Retries, resolved.Engine.SecondLook, resolved.Build = 0, 0, ""
	job.Settings, job.Host.Learner, job.Host.Person = &resolved, nil, nil
	return &prover{Job: job}
}

func (p *prover) cleanRound(stop, abort context.Context) error {
	var runs []*run
	for _, c := range p.Cases {
		s := newSubject(c)
		p.subjects = append(p.subjects, s)
		for _, row := range s.rows {
			runs = append(runs, row.before)
		}
	}
	begun, err := p.begin(CleanFolder, p.Cases, runs, nil)
	if err != nil {
		return err
	}
	// Once the folder is ours, an earlier job's verdicts must not outlive a crash of this one.
	stale := os.Remove(filepath.Join(p.Folder, FileName))
	if errors.Is(stale, fs.ErrNotExist) {
		stale = nil
	}
	finished, released, err := begun.Execute(stop, abort)
	p.browsers = append(p.browsers, released)
	if err = cmp.Or(err, stale); err != nil {
		return err
	}
	for i, s := range p.subjects {
		s.planned = &finished.Plan.Cases[i]
	}
	return nil
}

func (p *prover) faultsRound(stop, abort context.Context) error {
	var cases []*testcase.Case
	var runs []*run
	for _, s := range p.subjects {
		if s.planned.Skip != "" {
			p.planned -= len(s.rows)
			p.tell(Progress{Case: s.c, Skip: s.planned.Skip})
			continue
		}
		for _, r := range s.planRuns() {
			cases, runs = append(cases, r.asCase()), append(runs, r)
			r.instance = len(runs)
		}
		if s.awaited == 0 {
			p.tell(p.conclude(s))
		}
	}
	begun, err := p.begin(FaultsFolder, cases, runs, func(r *run) (progress Progress) {
		if r.subject.awaited--; r.subject.awaited == 0 {
			progress = p.conclude(r.subject)
		}
		return progress
	})
	if err != nil {
		return err
	}
	_, released, err := begun.Execute(stop, abort)
	p.browsers = append(p.browsers, released)
	return err
}

// begin freezes a round whose instances are the given runs. If there is an ended, it is called as each of them does.
func (p *prover) begin(name string, cases []*testcase.Case, runs []*run, ended func(*run) Progress) (*runner.Run, error) {
	host := p.Host
	for _, r := range runs {
		host.Trials = append(host.Trials, r.trial)
	}
	begun, err := runner.Begin(filepath.Join(p.Folder, name), record.Plan{RunID: p.ID + "-" + name, Version: p.Version}, cases, p.Settings, host)
	if err != nil {
		return nil, err
	}
	p.planned += len(runs)
	begun.Record.Watch(func(event record.Progress) {
		if event.Finished == nil {
			return
		}
		r := runs[event.Finished.Instance-1]
		r.result = event.Finished
		p.done++
		var progress Progress
		if ended != nil {
			progress = ended(r)
		}
		p.tell(progress)
	})
	return begun, nil
}

func (p *prover) conclude(s *subject) Progress {
	if s.proof = s.judge(p.Host.Masker); s.proof == nil {
		return Progress{}
	}
	return Progress{Case: s.c, Proof: s.proof, Steps: s.planned.Steps}
}

func (p *prover) tell(progress Progress) {
	if progress.Done, progress.Planned = p.done, p.planned; p.Progress != nil {
		p.Progress(progress)
	}
}

func (p *prover) released() <-chan error {
	all := make(chan error, 1)
	go func() {
		var err error
		for _, released := range p.browsers {
			err = errors.Join(err, <-released)
		}
		all <- err
	}()
	return all
}

func write(path string, proofs quality.Proofs) error {
	text, err := json.MarshalIndent(proofs, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(path, append(text, '\n'), record.FileMode)
}
