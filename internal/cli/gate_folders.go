package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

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

// readProofs gathers those that lie in the runs' folders, and then those of the named folders or files.
func readProofs(runs []quality.Recorded, named []string) (proofs []quality.Proof, err error) {
	for _, run := range runs {
		own, err := readProofFile(filepath.Join(run.Dir, "proof.json"))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		proofs = append(proofs, own...)
	}
	for _, path := range named {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			path = filepath.Join(path, "proof.json")
		}
		given, err := readProofFile(path)
		if err != nil {
			return nil, fmt.Errorf("--proof: %w", err)
		}
		proofs = append(proofs, given...)
	}
	return proofs, nil
}

func readProofFile(path string) ([]quality.Proof, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var file quality.Proofs
	err = json.Unmarshal(data, &file)
	unsound := func(p quality.Proof) bool {
		return p.Fingerprint == "" || !slices.Contains([]quality.Verdict{quality.Proven, quality.Weak, quality.NotPassing}, p.Verdict)
	}
	if file.Format > quality.ProofFormat {
		return nil, fmt.Errorf("%s has format %d; this Sentinel reads up to format %d: upgrade it", path, file.Format, quality.ProofFormat)
	} else if err != nil || file.Format < 1 || slices.ContainsFunc(file.Cases, unsound) {
		return nil, fmt.Errorf("%s was not written by `sentinel prove`, or is damaged", path)
	}
	return file.Cases, nil
}

func (o *gateOptions) judgeFolders(folders []string) (judgement report.Judgement, err error) {
	runs, err := openBuild(folders, o.build, o.environment)
	if err != nil {
		return judgement, err
	}
	proofs, err := readProofs(runs, o.proofs)
	if err != nil {
		return judgement, err
	}
	build, newest := quality.Assemble(runs, proofs), runs[len(runs)-1]
	o.language = cmp.Or(o.language, newest.Plan.Settings.Language)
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
		judgement.Against = &report.Against{
			Build: cmp.Or(buildOf(earlier[0]), earlier[0].Plan.RunID), Comparison: comparison, Changes: append([]quality.Change{}, comparison.Changes...),
		}
	}
	return judgement, nil
}
