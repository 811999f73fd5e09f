package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"sentinel/internal/insight"
	"sentinel/internal/lang"
	"sentinel/internal/quality"
	"sentinel/internal/remote"
	"sentinel/internal/report"
	"sentinel/internal/settings"
)

// resultSource is where `gate` and `select` find their results: in runs' folders, or on a server.
type resultSource struct {
	server, project    string
	build, environment string
	language           lang.Code
	json               bool

	client    *remote.Client // nil for folders
	projectID int64
}

func (s *resultSource) addFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&s.server, "server", "", "ask the Sentinel server at this address, with the token in SENTINEL_TOKEN")
	flags.StringVar(&s.project, "project", "", "the project on that server")
	flags.StringVar(&s.environment, "env", "", "the environment; a folder of another is refused")
	flags.StringVar((*string)(&s.language), "lang", "", "en or zh")
	flags.BoolVar(&s.json, "json", false, "print JSON")
}

// open checks the command line, and finds the project if it names a server.
func (s *resultSource) open(command *cobra.Command, folders []string) error {
	flags := command.Flags()
	s.build, s.language = strings.TrimSpace(s.build), cmp.Or(s.language, lang.Code(os.Getenv("SENTINEL_LANG")))
	switch onServer := flags.Changed("server"); {
	case flags.Changed("build") && s.build == "", flags.Changed("env") && s.environment == "":
		return errors.New("--build or --env is empty, as from a variable that is not set, and would stand for any")
	case onServer && len(folders) > 0:
		return errors.New("give either runs' folders or --server, not both")
	case !onServer && s.project != "":
		return errors.New("--project names a project on a server, so it needs --server")
	case !onServer && len(folders) == 0:
		return fmt.Errorf("name a run's folder, or a project with --server and --project\nsee `%s --help`", command.CommandPath())
	case !onServer:
		return checkLanguage(string(s.language))
	}
	folder, err := os.Getwd()
	if err != nil {
		return err
	}
	resolved, err := settings.ForServer(folder, os.Getenv, flags, nil)
	if err != nil {
		return err
	}
	s.build, s.environment, s.language = resolved.Build, resolved.Recorded().Environment, resolved.Language
	if s.client, err = connect(s.server, s.project); err == nil {
		s.projectID, err = s.client.Project(command.Context(), s.project, false)
	}
	return err
}

var errProofOnServer = errors.New("--proof is for runs' folders: a server counts its own proofs")

type gateOptions struct {
	resultSource
	proofs, against []string
	markdown        string
}

func gateCommand() *cobra.Command {
	var o gateOptions
	command := &cobra.Command{
		Use:   "gate [RUN_DIR...]",
		Short: "Say whether a build can be released",
		Long: "Judges one build in one environment: from the records in its runs' folders, where every case counts as approved, or on a server.\n\n" +
			"Exit codes: 0 release; 3 a person must decide; 1 hold; 2 nothing was judged.",
		Example: "  sentinel gate results --markdown gate.md\n  sentinel gate shard-1 shard-2 rerun --proof proofs --against last-release\n" +
			"  sentinel gate --server https://sentinel.example.com --project shop --env staging --build 1.4.0 --json",
		RunE: o.run,
	}
	o.addFlags(command)
	flags := command.Flags()
	flags.StringVar(&o.build, "build", "", "the build's label; a folder of another is refused (default on a server: the one last tested)")
	flags.StringArrayVar(&o.proofs, "proof", nil, proofUsage)
	flags.StringArrayVar(&o.against, "against", nil, "compare with another build: a run's folder, which may be repeated, or on a server a label")
	flags.StringVar(&o.markdown, "markdown", "", "write Markdown for a pull request to this file; with - print it")
	return command
}

func (o *gateOptions) run(command *cobra.Command, folders []string) error {
	if o.markdown == "-" && o.json {
		return errors.New("--json and --markdown - would both be printed; give --markdown a file")
	} else if command.Flags().Changed("markdown") && o.markdown == "" {
		return errors.New("--markdown needs a file, or -")
	}
	o.build = cmp.Or(o.build, os.Getenv("SENTINEL_BUILD"))
	if err := o.open(command, folders); err != nil {
		return err
	}
	var judgement report.Judgement
	var err error
	if o.client == nil {
		judgement, err = o.judgeFolders(folders)
	} else {
		judgement, err = o.askServer(command)
	}
	if err == nil {
		err = o.show(judgement)
	}
	return cmp.Or(err, error(exit(judgement.Gate.Advice.ExitCode())))
}

func (o *gateOptions) askServer(command *cobra.Command) (judgement report.Judgement, err error) {
	if len(o.proofs) > 0 {
		return judgement, errProofOnServer
	} else if len(o.against) > 1 || len(o.against) == 1 && strings.TrimSpace(o.against[0]) == "" {
		return judgement, errors.New("with --server, --against is the label of one build")
	}
	answer, err := o.client.Gate(command.Context(), o.projectID, insight.Scope{Environment: o.environment, Build: o.build})
	judgement = report.Judgement{
		Build: answer.Build.Label, Environment: answer.Environment, Gate: answer.Gate, Coverage: answer.Coverage, Outcomes: answer.Outcomes,
	}
	if err != nil || len(o.against) == 0 {
		return judgement, err
	}
	comparison, err := o.client.Compare(command.Context(), o.projectID, answer.Judged, o.against[0])
	if err != nil {
		return judgement, fmt.Errorf("--against: %w", err)
	}
	judgement.Against = against(o.against[0], comparison)
	return judgement, nil
}

func against(build string, comparison quality.Comparison) *report.Against {
	return &report.Against{Build: build, Comparison: comparison, Changes: append([]quality.Change{}, comparison.Changes...)}
}

func (o *gateOptions) show(judgement report.Judgement) error {
	if o.markdown == "-" {
		_, err := fmt.Print(judgement.Markdown(o.language))
		return err
	} else if o.markdown != "" {
		if err := os.WriteFile(o.markdown, []byte(judgement.Markdown(o.language)), 0o644); err != nil {
			return fmt.Errorf("--markdown: %w", err)
		}
	}
	if o.json {
		return judgement.WriteJSON(os.Stdout, o.language)
	}
	newTerminal(o.language, "", false, false).Gate(judgement)
	return nil
}
