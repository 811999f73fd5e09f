package report

import (
	"strings"
	"testing"

	"sentinel/internal/record"
)

func TestAPersonsVerdictCarriesTheirName(t *testing.T) {
	for _, passed := range []bool{true, false} {
		steps := []record.Step{stepOf("MANUAL_CHECK", `{"message":"the logo"}`), stepOf("ASSERT_TEXT", `{"contains":"Saved"}`)}
		steps[1].Asserts = true
		s := newScript(t, func(record.Progress) {}, record.Case{Name: "a case", File: "a.case.yaml", Steps: steps})
		s.play(1, 1, record.Event{}, record.Event{Kind: record.StepFinished, Step: 1, Outcome: record.StepBlocked})
		run, err := record.AddReview(s.finish(false).Dir, record.Review{
			Instance: 1, Person: "tester-7", Note: "<script>", Steps: []record.StepVerdict{{Step: 1, Passed: true}, {Step: 2, Passed: passed}},
		})
		must(t, err)
		must(t, WriteAll(run))
		for _, file := range []string{record.ResultsFile, record.ReportFile, record.JUnitFile} {
			if !strings.Contains(contentOf(t, run.Dir, file), "tester-7") {
				t.Errorf("%s does not name the person", file)
			}
		}
		if strings.Contains(contentOf(t, run.Dir, record.JUnitFile), "<failure") == passed || strings.Contains(contentOf(t, run.Dir, record.ReportFile), "<script>") {
			t.Errorf("passed %v: %s", passed, contentOf(t, run.Dir, record.JUnitFile))
		}
		if shown := ShowStep(&run.Results.Cases[0].Steps[0]); shown.Text.ZH != "人工检查：the logo" {
			t.Errorf("%+v", shown)
		}
	}
}
