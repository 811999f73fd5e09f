package main

import (
	"strings"
	"testing"

	"sentinel/internal/load"
	"sentinel/internal/quality"
	"sentinel/internal/record"
)

func TestTheCorpusIsSoundAndHasEveryCause(t *testing.T) {
	apps, err := readApplications("triage/*/*.yaml")
	if err != nil {
		t.Fatal(err)
	}
	failures := map[quality.Cause]int{}
	for _, app := range apps {
		dir := t.TempDir()
		if err := app.writeCases(dir, app.cases(inducement{})); err != nil {
			t.Fatal(err)
		}
		if cases, err := load.Cases([]string{dir}, load.Options{}); err != nil || len(cases) != len(app.Cases) {
			t.Errorf("%s: %d of %d cases load: %v", app.name, len(cases), len(app.Cases), err)
		}
		for _, in := range app.Induce {
			failures[in.Cause] += len(in.Fails)
			if _, err := newSite(app, in); err != nil {
				t.Errorf("%s, %s: %v", app.name, in.Fault, err)
			}
			for _, name := range app.cases(in) {
				if _, known := app.Cases[name]; !known {
					t.Errorf("%s, %s: there is no case %q", app.name, in.Fault, name)
				}
			}
		}
	}
	for cause, least := range map[quality.Cause]int{
		quality.Product: 40, quality.Environment: 10, quality.Wait: 10, quality.DataRace: 10, quality.Locator: 10, quality.Flaky: 10,
	} {
		if failures[cause] < least {
			t.Errorf("%d failures are %s, want at least %d", failures[cause], cause, least)
		}
	}
}

func TestAnInducedRunCountsOnlyIfTheRightCasesFail(t *testing.T) {
	for _, run := range []struct {
		cause           quality.Cause
		victim, healthy record.Status
		counts          bool
	}{
		{quality.Product, record.Failed, record.Passed, true},
		{quality.Flaky, record.PassedWithRecovery, record.Passed, true},
		{quality.Environment, record.Failed, record.Failed, true},
		{quality.Product, record.Passed, record.Passed, false},
		{quality.Product, record.Failed, record.PassedWithRecovery, false},
		{quality.Environment, record.Interrupted, record.Passed, false},
	} {
		r := induced{inducement: inducement{Cause: run.cause, Fails: []string{"victim"}}, run: &record.Run{Results: &record.Results{
			Cases: []record.CaseResult{
				{Name: "victim", AttemptResult: record.AttemptResult{Status: run.victim}},
				{Name: "healthy", AttemptResult: record.AttemptResult{Status: run.healthy}},
			},
		}}}
		if err := r.check(); (err == nil) != run.counts {
			t.Errorf("%v: %v", run, err)
		}
	}
}

func TestTheScoreCountsExcusedDefectsAndMissingDiagnoses(t *testing.T) {
	defect := &induced{inducement: inducement{Cause: quality.Product}, app: &application{}}
	var failures []diagnosed
	for _, cause := range []quality.Cause{quality.Product, quality.Flaky, quality.Environment, quality.Wait, ""} {
		failures = append(failures, diagnosed{defect, "a case", quality.Diagnosis{Cause: cause}})
	}
	report := diagnosisReport(failures)
	if !strings.Contains(report, "| all | 1 of 5 (20.0%) | 2 |") || strings.Count(report, "- Missed") != 4 {
		t.Error(report)
	}
}
