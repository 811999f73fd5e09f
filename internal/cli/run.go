package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"sentinel/internal/engine"
	"sentinel/internal/filelock"
	"sentinel/internal/guard"
	"sentinel/internal/lang"
	"sentinel/internal/record"
	"sentinel/internal/report"
	"sentinel/internal/runner"
	"sentinel/internal/settings"
	"sentinel/internal/testcase"
)

const secretPrefix = "SENTINEL_SECRET_"

// runOptions are the flags of a run that are not settings.
type runOptions struct {
	runner.Selection
	out         string
	verbose     bool
	flowFolders []string

	server, project string
}

func (o *runOptions) addFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&o.out, "out", "", "the run's folder (default .sentinel/runs/<run id>)")
	flags.StringSliceVar(&o.Tags, "tag", nil, "run only cases with this tag or priority; may be repeated")
	flags.StringArrayVar(&o.Names, "case", nil, "run only the case with this name, or that covers this criterion; may be repeated")
	flags.IntVar(&o.Row, "row", 0, "run only this data row, counted from 1")
	flags.StringArrayVar(&o.flowFolders, "flows", nil, "another folder to look for flows in; may be repeated")
	flags.BoolVarP(&o.verbose, "verbose", "v", false, "list every step")
}

func runCommand() *cobra.Command {
	var options runOptions
	var selection string
	command := &cobra.Command{
		Use:   "run [PATH...]",
		Short: "Run case files, folders of them and requirement documents",
		Long: "Runs case files, folders of them, and requirement documents that are named outright. With no PATH it runs the paths of sentinel.yaml.\n\n" +
			"Exit codes: 0 all passed; 1 a case failed; 2 nothing ran; 3 none failed, but some were blocked or skipped; 130 stopped.",
		Example: "  sentinel run requirements.md --web-url http://localhost:3000\n  sentinel run cases --env staging --tag smoke",
		RunE: func(command *cobra.Command, paths []string) error {
			if command.Flags().Changed("selection") {
				names, err := readSelection(selection)
				if options.Names = append(options.Names, names...); err != nil {
					return fmt.Errorf("--selection: %w", err)
				}
			}
			if command.Flags().Changed("server") { // an empty one is an error, and no local run
				return runOnServer(command, paths, options)
			} else if options.project != "" {
				return errors.New("--project names a project on a server, so it needs --server")
			}
			resolved, err := resolveSettings(command)
			if err != nil {
				return err
			}
			if len(paths) > 0 {
				resolved.Paths = paths
			}
			return run(resolved, options)
		},
	}
	settings.AddFlags(command.Flags())
	options.addFlags(command)
	command.Flags().StringVar(&selection, "selection", "", "run only the cases that 'sentinel select --json' chose in this file")
	command.Flags().StringVar(&options.server, "server", "", "run on the Sentinel server at this address, with the token in SENTINEL_TOKEN")
	command.Flags().StringVar(&options.project, "project", "", "the project on that server; made if it is not there and the token may")
	return command
}

func run(resolved *settings.Resolved, options runOptions) error {
	suite, err := loadSuite(resolved, options)
	if err != nil {
		return err
	}
	return execute(suite, resolved, options)
}

func loadCases(resolved *settings.Resolved, options runOptions) ([]*testcase.Case, error) {
	suite, err := loadSuite(resolved, options)
	return suite.Cases, err
}

func loadSuite(resolved *settings.Resolved, options runOptions) (runner.Suite, error) {
	if len(resolved.Paths) == 0 {
		return runner.Suite{}, errors.New("say what to run: a case file, a folder of them or a requirement document\n`sentinel init` writes a starter")
	}
	resolved.Load.FlowFolders = options.flowFolders
	suite, err := runner.LoadSuite(resolved)
	if err != nil {
		return suite, err
	}
	return suite.Narrow(options.Selection)
}

func atKeyboard() bool { return term.IsTerminal(int(os.Stdin.Fd())) && os.Getenv("CI") == "" }

func stoppingNote() lang.Text {
	return lang.Text{EN: "Stopping: cleanup is running. Press Ctrl-C again to end that too.", ZH: "正在停止：清理步骤仍在执行。再按一次 Ctrl-C 可跳过清理。"}
}

func execute(suite runner.Suite, resolved *settings.Resolved, options runOptions) error {
	host := engine.Host{Masker: newMasker(), Secret: secret, Locks: filelock.Shared()}
	remember, err := useTestData(&host, resolved)
	if err != nil {
		return err
	}
	plan := record.Plan{RunID: runner.NewID(), Version: version(), Scope: suite.Scope}
	folder := cmp.Or(options.out, filepath.Join(".sentinel", "runs", plan.RunID))

	if atKeyboard() && engine.AsksPerson(suite.Cases) {
		host.Person = newKeyboardPerson(resolved.Language)
	}
	// Redrawn progress would wipe out a question.
	terminal := newTerminal(resolved.Language, folder, options.verbose, host.Person == nil)
	stop, abort, release := onInterrupt(func() { terminal.Note(stoppingNote()) })
	defer release()

	begun, err := runner.Begin(folder, plan, suite.Cases, resolved, host)
	if err != nil {
		return err
	}
	begun.Record.Watch(terminal.Progress)
	scheduleAsBatch()
	finished, released, err := begun.Execute(stop, abort)
	terminal.Summary(finished)
	if leftover := errors.Join(remember(), <-released); leftover != nil {
		complain(leftover)
	}
	if err != nil {
		complain(fmt.Errorf("the run's folder could not be written: %w", err))
		return exit(exitFailed)
	}
	return exit(finished.Results.ExitCode())
}

// secret reads an empty variable as unset, which is how CI systems withhold a secret.
func secret(name string) (string, bool) {
	value := os.Getenv(secretPrefix + name)
	return value, value != ""
}

// newMasker knows the secrets that no case names too, since a page may still show them.
func newMasker() *guard.Masker {
	masker := guard.NewMasker()
	for _, entry := range os.Environ() {
		if name, value, _ := strings.Cut(entry, "="); strings.HasPrefix(name, secretPrefix) {
			masker.Learn(value)
		}
	}
	return masker
}

func newTerminal(language lang.Code, folder string, verbose, mayRedraw bool) *report.Terminal {
	width, _, err := term.GetSize(int(os.Stdout.Fd()))
	capable := err == nil && os.Getenv("TERM") != "dumb"
	return report.NewTerminal(os.Stdout, report.TerminalOptions{
		Language: language, Dir: folder, Verbose: verbose, Width: max(width, 0), Live: capable && mayRedraw, Color: capable && os.Getenv("NO_COLOR") == "",
	})
}
