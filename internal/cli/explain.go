package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"sentinel/internal/testcase"
)

func explainCommand() *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use:     "explain SENTENCE",
		Short:   "Show the steps that a sentence compiles to",
		Example: `  sentinel explain 'Open /login, type "tester" into "Username", press Enter'`,
		Args:    cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, words []string) error {
			steps, err := testcase.FromSentence(strings.Join(words, " "))
			if err != nil {
				return err
			}
			if len(steps) == 0 {
				return errors.New("the sentence is empty")
			}
			if asJSON {
				encoder := json.NewEncoder(os.Stdout)
				encoder.SetEscapeHTML(false)
				encoder.SetIndent("", "  ")
				return encoder.Encode(steps)
			}
			// JSON is YAML too, so these lines can be pasted under steps.
			for _, step := range steps {
				fmt.Printf("- %s: %s", step.Type, step.Args.AppendJSON(nil))
				if step.Type == "MANUAL_CHECK" {
					fmt.Print("  # not understood whole, so a person must check it")
				}
				fmt.Println()
			}
			return nil
		},
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print a JSON list in the case format")
	return command
}
