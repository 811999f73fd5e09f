package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"sentinel/internal/lang"
	"sentinel/internal/record"
	"sentinel/internal/report"
)

func reportCommand() *cobra.Command {
	var language string
	var proofs []string
	command := &cobra.Command{
		Use:     "report RUN_DIR",
		Short:   "Rebuild results.json, report.html and junit.xml from a run's record",
		Example: "  sentinel report .sentinel/runs/20270102-093000-k3f7qa --lang zh",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if err := checkLanguage(language); err != nil {
				return err
			}
			recorded, err := record.Open(args[0])
			if err != nil {
				return err
			}
			code := lang.Code(cmp.Or(language, recorded.Plan.Settings.Language))
			if err := report.WriteAllIn(recorded, code, proofs...); err != nil {
				return err
			}
			newTerminal(code, args[0], false, false).Summary(recorded)
			return nil
		},
	}
	command.Flags().StringVar(&language, "lang", "", "en or zh (default: the run's)")
	command.Flags().StringArrayVar(&proofs, "proof", nil, proofUsage)
	return command
}

const proofUsage = "count the proofs that 'sentinel prove' wrote into this folder; may be repeated"

func checkLanguage(language string) error {
	if code := lang.Code(language); code != "" && code != lang.EN && code != lang.ZH {
		return fmt.Errorf("--lang is en or zh, not %q", language)
	}
	return nil
}

func verifyCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "verify RUN_DIR",
		Short:   "Check a run's hashes and recompute its verdicts",
		Example: "  sentinel verify .sentinel/runs/20270102-093000-k3f7qa",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			found, err := record.Verify(args[0])
			if err != nil {
				return err
			}
			fmt.Print(report.Verification(found))
			if len(found.Problems) > 0 {
				return exit(exitFailed)
			}
			return nil
		},
	}
}
