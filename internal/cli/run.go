package cli

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"sentinel/internal/engine"
	"sentinel/internal/filelock"
	"sentinel/internal/guard"
	"sentinel/internal/lang"
	"sentinel/internal/load"
	"sentinel/internal/record"
	"sentinel/internal/report"
	"sentinel/internal/settings"
	"sentinel/internal/testcase"
)

const secretPrefix = "SENTINEL_SECRET_"

// runOptions are the flags of a run that are not settings.
type runOptions struct {
	selection
	out         string
	verbose     bool
	flowFolders []string
}

func (o *runOptions) addFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&o.out, "out", "", "the run's folder (default .sentinel/runs/<run id>)")
	flags.StringSliceVar(&o.tags, "tag", nil, "run only cases with this tag or priority; may be repeated")
	flags.StringArrayVar(&o.names, "case", nil, "run only the case with this name, or that covers this criterion; may be repeated")
	flags.IntVar(&o.row, "row", 0, "run only this data row, counted from 1")
	flags.StringArrayVar(&o.flowFolders, "flows", nil, "another folder to look for flows in; may be repeated")
	flags.BoolVarP(&o.verbose, "verbose", "v", false, "list every step")
}

func runCommand() *cobra.Command {
	var options runOptions
	command := &cobra.Command{
		Use:   "run [PATH...]",
		Short: "Run case files, folders of them and requirement documents",
		Long: "Runs case files, folders of them, and requirement documents that are named outright. With no PATH it runs the paths of sentinel.yaml.\n\n" +
			"Exit codes: 0 all passed; 1 a case failed; 2 nothing ran; 3 none failed, but some were blocked or skipped; 130 stopped.",
		Example: "  sentinel run requirements.md --web-url http://localhost:3000\n  sentinel run cases --env staging --tag smoke",
		RunE: func(command *cobra.Command, paths []string) error {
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
	return command
}

func run(resolved *settings.Resolved, options runOptions) error {
	if len(resolved.Paths) == 0 {
		return errors.New("say what to run: a case file, a folder of them or a requirement document\n`sentinel init` writes a starter")
	}
	resolved.Load.FlowFolders = options.flowFolders
	cases, err := load.Cases(resolved.Paths, resolved.Load)
	if err != nil {
		return err
	}
	if len(cases) == 0 {
		return fmt.Errorf("no case was found in %s\ncase files are named *.case.yaml, and a requirement document must be named outright", strings.Join(resolved.Paths, ", "))
	}
	// Beside a name that matches, a misspelt one would leave its case out of a run that passes.
	for _, name := range options.names {
		if !slices.ContainsFunc(cases, func(c *testcase.Case) bool { return isCalled(c, name) }) {
			return fmt.Errorf("--case: no case is called %q or covers it", name)
		}
	}
	if cases = options.apply(cases); len(cases) == 0 {
		return errors.New("no case is left by --tag, --case and --row")
	}
	return execute(cases, resolved, options)
}

func execute(cases []*testcase.Case, resolved *settings.Resolved, options runOptions) error {
	host := engine.Host{Masker: newMasker(), Secret: secret, Locks: filelock.Shared(), Product: "Sentinel/" + version()}
	remember, err := useTestData(&host, resolved)
	if err != nil {
		return err
	}
	program := engine.Prepare(cases, resolved.Engine, host.Masker, secret)
	now := time.Now()
	plan := &record.Plan{
		Format: record.Format, RunID: now.Format("20060102-150405-") + strings.ToLower(rand.Text()[:6]), Version: version(), CreatedAt: now,
		Seed: resolved.Engine.Seed, Settings: resolved.Recorded(), Contracts: program.Contracts, Cases: program.Planned,
	}
	plan.Settings.RerunFlags = append(plan.Settings.RerunFlags, flowFlags(cases, slices.Concat(resolved.Paths, options.flowFolders))...)
	folder := cmp.Or(options.out, filepath.Join(".sentinel", "runs", plan.RunID))

	if term.IsTerminal(int(os.Stdin.Fd())) && os.Getenv("CI") == "" && engine.AsksPerson(cases) {
		host.Person = newKeyboardPerson(resolved.Language)
	}
	// Redrawn progress would wipe out a question.
	terminal := newTerminal(resolved.Language, folder, options.verbose, host.Person == nil)
	stop, abort, release := onInterrupt(func() {
		terminal.Note(lang.Text{EN: "Stopping: cleanup is running. Press Ctrl-C again to end that too.", ZH: "正在停止：清理步骤仍在执行。再按一次 Ctrl-C 可跳过清理。"})
	})
	defer release()

	writer, err := record.Create(folder, plan, record.Options{Masker: host.Masker, EvidenceBytes: resolved.EvidenceBytes})
	if err != nil {
		return err
	}
	writer.Watch(terminal.Progress)
	host.Sink = writer
	scheduleAsBatch()
	runner := engine.New(resolved.Engine, host)
	runErr := runner.Run(stop, abort, program)

	closed := make(chan error)
	go func() { closed <- runner.Close() }()
	finished, err := writer.Close()
	if err = cmp.Or(runErr, err); finished != nil {
		err = cmp.Or(err, report.WriteAll(finished))
		terminal.Summary(finished)
	}
	if leftover := errors.Join(remember(), <-closed); leftover != nil {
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
