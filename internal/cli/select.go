package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"sentinel/internal/insight"
	"sentinel/internal/lang"
	"sentinel/internal/quality"
	"sentinel/internal/report"
)

type selectOptions struct {
	resultSource
	changed quality.Changed
	budget  time.Duration
	proofs  []string
}

// chosen is what `select --json` prints.
type chosen struct {
	Names []string `json:"names"`           // for `run --selection`
	Cases []int64  `json:"cases,omitempty"` // a server's IDs, for POST /runs
	quality.Selection
}

func selectCommand() *cobra.Command {
	var o selectOptions
	command := &cobra.Command{
		Use:   "select [RUN_DIR...]",
		Short: "Rank the cases worth running for a change",
		Long:  "Ranks cases by what changed and by their earlier results, in runs' folders or on a server. P0 cases are always in.",
		Example: "  sentinel select nightly --requirement ORDER-2 --operation 'POST /orders' --budget 5m --json > selection.json\n" +
			"  sentinel run cases --selection selection.json",
		RunE: o.run,
	}
	o.addFlags(command)
	flags := command.Flags()
	flags.StringSliceVar(&o.changed.Requirements, "requirement", nil, "a requirement or criterion that changed; may be repeated")
	flags.StringArrayVar(&o.changed.Operations, "operation", nil, "an operation that changed, such as 'GET /orders/{id}', or a path; may be repeated")
	flags.StringArrayVar(&o.changed.Modules, "module", nil, "a module that changed; may be repeated")
	flags.DurationVar(&o.budget, "budget", 0, "the most that the cases' times may add up to, such as 10m (default: no limit)")
	flags.StringArrayVar(&o.proofs, "proof", nil, proofUsage)
	return command
}

func (o *selectOptions) run(command *cobra.Command, folders []string) error {
	if o.changed.BudgetMS = o.budget.Milliseconds(); command.Flags().Changed("budget") && o.changed.BudgetMS <= 0 {
		return errors.New("--budget is a time above zero, such as 10m")
	}
	if err := o.open(command, folders); err != nil {
		return err
	}
	selection, err := o.rank(command, folders)
	if err != nil {
		return err
	}
	if !o.json {
		newTerminal(o.language, "", false, false).Selection(selection, o.changed.BudgetMS)
		return nil
	}
	out := chosen{Names: []string{}, Selection: selection}
	for _, pick := range selection.Picks {
		if pick.Chosen {
			if out.Names = append(out.Names, pick.Case.Name); pick.Case.ID != 0 {
				out.Cases = append(out.Cases, pick.Case.ID)
			}
		}
	}
	return report.WriteJSON(os.Stdout, out)
}

// rank goes by the last results, whichever build they are of: the one to be tested has none yet.
func (o *selectOptions) rank(command *cobra.Command, folders []string) (quality.Selection, error) {
	if o.client != nil && len(o.proofs) > 0 {
		return quality.Selection{}, errProofOnServer
	} else if o.client != nil {
		return o.client.Select(command.Context(), o.projectID, insight.Scope{Environment: o.environment}, o.changed)
	}
	runs, err := openRuns(folders)
	if err == nil && o.environment != "" {
		err = allOf(runs, "environment", o.environment, placeOf)
	}
	if err != nil {
		return quality.Selection{}, err
	}
	proofs, err := report.ReadProofs(runs, o.proofs)
	known := quality.Assemble(runs, proofs)
	o.language = cmp.Or(o.language, lang.Code(runs[len(runs)-1].Plan.Settings.Language))
	return quality.Select(known.Requirements, known.Candidates(), o.changed), err
}

// readSelection gives the names for --case. No name would mean every case, so that is an error.
func readSelection(path string) ([]string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var selection chosen
	if json.Unmarshal(data, &selection) != nil || selection.Names == nil {
		return nil, fmt.Errorf("%s was not written by `sentinel select --json`", path)
	} else if len(selection.Names) == 0 {
		return nil, fmt.Errorf("%s chose no case", path)
	}
	return selection.Names, nil
}
