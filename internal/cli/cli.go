// Package cli is the command line.
package cli

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"sentinel/internal/failure"
	"sentinel/internal/guard"
	"sentinel/internal/settings"
)

// Exit codes that commands give themselves. A run's come from its results.
const (
	exitFailed = 1
	exitUsage  = 2
)

// exit is an error that only sets the exit code: what there was to say has been said.
type exit int

func (e exit) Error() string { return fmt.Sprintf("exit code %d", int(e)) }

// Main runs a command line and returns its exit code.
func Main(args []string) int {
	root := &cobra.Command{
		Use:           "sentinel",
		Short:         "Run tests written in plain sentences, in a real browser and over HTTP",
		Version:       version(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetArgs(args)
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w\nsee `%s --help`", err, command.CommandPath())
	})
	root.AddCommand(runCommand(), proveCommand(), generateCommand(), explainCommand(), gateCommand(), selectCommand(), reportCommand(), verifyCommand(),
		initCommand(), doctorCommand(), demoCommand(), dataCommand(), serveCommand())

	err := root.Execute()
	if code, ok := errors.AsType[exit](err); ok || err == nil {
		return int(code)
	}
	complain(err)
	return exitUsage
}

func complain(err error) {
	text := err.Error()
	if problem, ok := errors.AsType[*failure.Failure](err); ok && !problem.Hint.IsZero() {
		text += "\ntry: " + problem.Hint.EN
	}
	fmt.Fprintln(os.Stderr, showable(text))
}

// showable is for text that has not been through the record, and may quote a file, a server or a secret.
func showable(text string) string {
	return strings.Join(guard.InertLines(newMasker().Text(text)), "\n")
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "dev"
}

func resolveSettings(command *cobra.Command) (*settings.Resolved, error) {
	folder, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	return settings.Resolve(folder, os.Getenv, command.Flags())
}
