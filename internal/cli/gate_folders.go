package cli

import (
	"cmp"
	"fmt"
	"slices"

	"sentinel/internal/lang"
	"sentinel/internal/quality"
	"sentinel/internal/record"
	"sentinel/internal/report"
	"sentinel/internal/triage"
)

// openRuns reads sound records, oldest first: the order of a command line must not decide which result stands.
func openRuns(folders []string) (runs []quality.Recorded, err error) {
	for _, folder := range folders {
		run, err := record.OpenSound(folder)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(runs, func(known quality.Recorded) bool { return known.LastHash == run.LastHash }) {
			runs = append(runs, quality.Recorded{Run: run, Diagnoses: triage.Diagnose(run, nil)})
		}
	}
	slices.SortStableFunc(runs, func(a, b quality.Recorded) int {
		return cmp.Or(a.Plan.CreatedAt.Compare(b.Plan.CreatedAt), len(a.Events)-len(b.Events))
	})
	return runs, nil
}

// placeOf names a run's environment. One that has no name is known by its addresses.
func placeOf(run quality.Recorded) string {
	settings := run.Plan.Settings
	if settings.Environment != "" || settings.APIURL == settings.WebURL || settings.APIURL == "" || settings.WebURL == "" {
		return cmp.Or(settings.Environment, settings.WebURL, settings.APIURL)
	}
	return settings.WebURL + " + " + settings.APIURL
}

func buildOf(run quality.Recorded) string { return run.Plan.Settings.Build }

// allOf refuses runs that differ in something from each other, or from what is wanted.
func allOf(runs []quality.Recorded, what, wanted string, of func(quality.Recorded) string) error {
	named := func(run quality.Recorded) string {
		if of(run) == "" {
			return fmt.Sprintf("%s names no %s", run.Dir, what)
		}
		return fmt.Sprintf("%s is of the %s %q", run.Dir, what, of(run))
	}
	for _, run := range runs {
		if wanted != "" && of(run) != wanted {
			return fmt.Errorf("%s, and %q was asked for", named(run), wanted)
		} else if of(run) != of(runs[0]) {
			return fmt.Errorf("%s, and %s\nruns are judged together only if they have one %s", named(runs[0]), named(run), what)
		}
	}
	return nil
}

// openBuild reads the runs of one build in one environment.
func openBuild(folders []string, build, environment string) ([]quality.Recorded, error) {
	runs, err := openRuns(folders)
	if err != nil {
		return nil, err
	}
	return runs, cmp.Or(allOf(runs, "build", build, buildOf), allOf(runs, "environment", environment, placeOf))
}

func (o *gateOptions) judgeFolders(folders []string) (judgement report.Judgement, err error) {
	runs, err := openBuild(folders, o.build, o.environment)
	if err != nil {
		return judgement, err
	}
	proofs, err := report.ReadProofs(runs, o.proofs)
	if err != nil {
		return judgement, err
	}
	build, newest := quality.Assemble(runs, proofs), runs[len(runs)-1]
	o.language = cmp.Or(o.language, lang.Code(newest.Plan.Settings.Language))
	judgement = report.Judge(build.Subject)
	judgement.Build, judgement.Environment = buildOf(newest), placeOf(newest)
	for _, run := range runs {
		judgement.Runs = append(judgement.Runs, run.Plan.RunID)
	}
	if len(o.against) > 0 {
		earlier, err := openBuild(o.against, "", "")
		if err != nil {
			return judgement, fmt.Errorf("--against: %w", err)
		}
		comparison := quality.Compare(build.Cases, build.ResultsOf(quality.Assemble(earlier, nil)))
		judgement.Against = against(cmp.Or(buildOf(earlier[0]), earlier[0].Plan.RunID), comparison)
	}
	return judgement, nil
}
