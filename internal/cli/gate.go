package cli

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"sentinel/internal/lang"
)

type gateOptions struct {
	build, environment, language string
	proofs, against              []string
	json                         bool
}

func gateCommand() *cobra.Command {
	var o gateOptions
	command := &cobra.Command{
		Use:   "gate RUN_DIR...",
		Short: "Say whether a build can be released",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, folders []string) error {
			judgement, err := o.judgeFolders(folders)
			if err != nil {
				return err
			}
			if !o.json {
				fmt.Println(showable(judgement.Gate.Summary.In(lang.Code(o.language))))
			} else if err := judgement.WriteJSON(os.Stdout, lang.Code(o.language)); err != nil {
				return err
			}
			return exit(judgement.Gate.Advice.ExitCode())
		},
	}
	flags := command.Flags()
	flags.BoolVar(&o.json, "json", false, "print JSON")
	flags.StringVar(&o.build, "build", "", "the build's label")
	flags.StringArrayVar(&o.proofs, "proof", nil, "a folder that `sentinel prove` wrote; may be repeated")
	flags.StringArrayVar(&o.against, "against", nil, "a run's folder of the build to compare with")
	return command
}
