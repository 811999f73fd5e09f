package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"sentinel/internal/engine"
	"sentinel/internal/filelock"
	"sentinel/internal/prove"
	"sentinel/internal/quality"
	"sentinel/internal/runner"
	"sentinel/internal/settings"
)

func proveCommand() *cobra.Command {
	var options runOptions
	command := &cobra.Command{
		Use:   "prove [PATH...]",
		Short: "Find out whether cases are able to fail, by injecting faults",
		Long: "Runs each passing case again while its actions are made to have no effect, or are answered with 500. A case that notices every time " +
			"is PROVEN. For each fault that goes unnoticed, it proposes an assertion. Cases run many times over, and fail half way: " +
			"use an environment whose data can be thrown away.\n\n" +
			"Exit codes: 0 all proven; 1 a case is WEAK or NOT_PASSING; 2 nothing ran; 3 the others are proven, but some were skipped; 130 stopped.",
		Example: "  sentinel prove cases --web-url http://localhost:3000\n  sentinel prove requirements.md --case AUTH-1.2 -v",
		RunE: func(command *cobra.Command, paths []string) error {
			resolved, err := resolveSettings(command)
			if err != nil {
				return err
			}
			if len(paths) > 0 {
				resolved.Paths = paths
			}
			return proveCases(resolved, options)
		},
	}
	flags := command.Flags()
	settings.AddFlags(flags)
	options.addFlags(command)
	flags.Lookup("out").Usage = "where proof.json and the runs' records go (default .sentinel/proofs/<id>)"
	flags.Lookup("verbose").Usage = "list every fault, caught ones too"
	flags.Lookup("retries").Usage, flags.Lookup("build").Usage = "has no effect: a proof never retries", "has no effect: a proof is of a case, for any build"
	return command
}

func proveCases(resolved *settings.Resolved, options runOptions) error {
	if resolved.Protected {
		return fmt.Errorf("%w\nchoose another with --env; an address is protected too if a protected environment of %s has its origin",
			prove.ErrProtected, settings.FileName)
	}
	cases, err := loadCases(resolved, options)
	if err != nil {
		return err
	}
	job := prove.Job{
		ID: runner.NewID(), Version: version(), Cases: cases, Settings: resolved,
		Host: engine.Host{Masker: newMasker(), Secret: secret, Locks: filelock.Shared()},
	}
	if _, err := useTestData(&job.Host, resolved); err != nil {
		return err
	}
	job.Folder = cmp.Or(options.out, filepath.Join(".sentinel", "proofs", job.ID))
	printer := newProofPrinter(os.Stdout, resolved.Language, options.verbose)
	job.Progress = printer.progress
	stop, abort, release := onInterrupt(func() { printer.note(stoppingNote()) })
	defer release()

	scheduleAsBatch()
	proofs, released, err := prove.Run(stop, abort, job)
	if err == nil {
		printer.summary(proofs, len(cases), filepath.Join(job.Folder, prove.FileName))
	}
	if leftover := <-released; leftover != nil {
		complain(leftover)
	}
	switch {
	case err != nil && printer.runs == 0:
		return err
	case err != nil:
		complain(errors.Join(errors.New("the proof's folder could not be written"), err))
		return exit(exitFailed)
	case stop.Err() != nil:
		return exit(130)
	case slices.ContainsFunc(proofs.Cases, func(proof quality.Proof) bool { return proof.Verdict != quality.Proven }):
		return exit(exitFailed)
	case len(proofs.Cases) < len(cases):
		return exit(3)
	}
	return nil
}
