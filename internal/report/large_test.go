package report

import (
	"fmt"
	"strings"
	"testing"

	"sentinel/internal/failure"
	"sentinel/internal/record"
)

func TestALargeRunIsToldByItsCauses(t *testing.T) {
	cases := make([]record.Case, 300)
	for i := range cases {
		step := at(stepOf("API_REQUEST", `{"url":"/"}`), "a.case.yaml", i+1, "- API_REQUEST: /", "/")
		cases[i] = record.Case{Name: fmt.Sprint("case ", i), File: "a.case.yaml", Steps: []record.Step{step}}
		if i >= 200 {
			cases[i].Skip = "it writes"
		}
	}
	s := newScript(t, nil, cases...)
	for i := range 200 {
		status := 401
		if i == 199 {
			status = 500
		}
		why := failure.New(failure.Assertion, "status", "%s /items/%d answered %d", "%s /items/%d 返回了 %d", []string{"GET", "PUT"}[i%2], i, status)
		s.play(i+1, 1, record.Event{}, broke(why, exchange(status, "{}")))
	}
	run := s.finish(false)
	summary := summaryOf(run, TerminalOptions{})
	for _, want := range []string{"GET /items/0 answered 401", "and 193 more", "PUT /items/199 answered 500", "SKIPPED 100 cases: it writes"} {
		if !strings.Contains(summary, want) || strings.Count(summary, "\n") > 50 {
			t.Fatalf("want %q in a short summary:\n%s", want, summary)
		}
	}
	must(t, WriteAll(run))
	page := contentOf(t, run.Dir, record.ReportFile)
	if strings.Count(page, "Sends this request again") != 200 || !strings.Contains(page, "and 198 more") {
		t.Error("the page should name each cause once, and keep each case's request")
	}
}

func TestOperationsAreCounted(t *testing.T) {
	t.Chdir(t.TempDir())
	writer, err := record.Create("run", &record.Plan{
		Cases: []record.Case{{Name: "a", Steps: []record.Step{stepOf("API_REQUEST", `{"url":"/"}`)}}},
		Contracts: []record.Contract{{File: "api.json", Operations: []record.Operation{
			{Method: "GET", Path: "/<b>", Statuses: []string{"200", "404", "4XX"}},
			{Method: "PUT", Path: "/b", Statuses: []string{"204", "default"}},
			{Method: "GET", Path: "/never", Statuses: []string{"200"}},
		}}},
	}, record.Options{})
	must(t, err)
	s, step := &script{TB: t, writer: writer}, did()
	for _, status := range []int{200, 200, 404, 500} {
		step.Calls = append(step.Calls, record.Call{Operation: "GET /<b>", Status: status})
	}
	step.Calls = append(step.Calls, record.Call{Operation: "PUT /b", Status: 409}, record.Call{Contract: 7, Operation: "GET /never", Status: 200})
	s.play(1, 1, record.Event{}, step)
	run := s.finish(false)
	must(t, WriteAll(run))
	results, page := contentOf(t, run.Dir, record.ResultsFile), contentOf(t, run.Dir, record.ReportFile)
	for want, text := range map[string]string{
		`"statuses":{"200":2,"404":1,"500":1},"not_seen":["4XX"],"undocumented":[500]}`:     results,
		`"path":"/b","statuses":{"409":1},"not_seen":["204"],"undocumented":[]}`:            results,
		`"path":"/never","statuses":{},"not_seen":["200"]`:                                  results,
		"2 of 3 called, 1 reached a 2xx, 1 answered 5xx; 2 of 5 documented statuses seen\n": summaryOf(run, TerminalOptions{}),
		"/&lt;b&gt;": page, "500, undocumented": page,
	} {
		if !strings.Contains(text, want) {
			t.Errorf("want %s in\n%.1000s", want, text)
		}
	}
	if v, err := record.Verify(run.Dir); err != nil || len(v.Problems) > 0 {
		t.Errorf("%+v, %v", v, err)
	}
}
