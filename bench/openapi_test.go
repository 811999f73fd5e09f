package main

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"sentinel/internal/demo"
	"sentinel/internal/openapi"
)

func TestOnlyAFailureBeyondTheCleanRunFindsADefect(t *testing.T) {
	run := func(seconds time.Duration, failures ...string) findings {
		return findings{wall: seconds * time.Second, failures: failures, cases: 9, unjudged: 1}
	}
	table := shopMarkdown([]demo.Defect{{Name: "one"}, {Name: "two"}},
		score{contender{schemathesis, 2}, run(10), []findings{run(20, "a|b", "c"), run(30)}, 8 * time.Second},
		score{contender{sentinel, 0}, run(1, "noise"), []findings{run(1, "noise"), run(1, "noise", "real")}, time.Second})
	for _, want := range []string{
		"| `one` | a\\|b, and 1 more | **missed** |",
		"| `two` | **missed** | real |",
		"| Schemathesis, --workers 2 | 1 of 2 | 0 | 9 (1) | 10.00 s | 25.00 s (20.00–30.00) | 60.0 s |",
		"| Sentinel, default settings | 1 of 2 | 1 |",
		"alone (goal: none): one.",
		"false alarms (goal: none): noise.",
		"0.125 of the fastest run on the clean API, 0.050 over all runs",
	} {
		if !strings.Contains(table, want) {
			t.Errorf("no %q in\n%s", want, table)
		}
	}
}

func TestEachToolsReportGivesItsFailures(t *testing.T) {
	own, err := readSentinel([]byte(`{"cases": [{"name": "a", "status": "PASSED"}, {"name": "b", "status": "FAILED"}, {"status": "BLOCKED"}]}`))
	if err != nil || !slices.Equal(own.failures, []string{"b"}) || own.cases != 3 || own.unjudged != 1 {
		t.Errorf("Sentinel: %+v, %v", own, err)
	}
	peer, err := readSchemathesis([]byte(`{"test_cases": {"generated": 7, "errored": 2}, "errors": [{"count": 3}],
		"failures": [{"title": "Server error", "operations": ["GET /a", "PUT /a"]}]}`))
	if err != nil || !slices.Equal(peer.failures, []string{"GET /a: Server error", "PUT /a: Server error"}) || peer.cases != 7 || peer.unjudged != 2 ||
		peer.errors != 3 {
		t.Errorf("Schemathesis: %+v, %v", peer, err)
	}
}

func deletes(operation string) bool { return strings.HasPrefix(operation, "DELETE ") }

func TestTheCounterCountsOperationsAndStopsExcludedOnes(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		status, _ := strconv.Atoi(r.URL.Query().Get("status"))
		w.WriteHeader(status)
	}))
	defer server.Close()
	c, err := newCounter(&url.URL{Scheme: "http", Host: server.Listener.Addr().String()}, "/v1", syntheticDocument(1), deletes)
	if err != nil {
		t.Fatal(err)
	}
	for request, want := range map[string]int{
		"GET /v1/things-1/7?status=200": 200, "GET /v1/things-1/a%2Fb?status=500": 500, "GET /v1/things-1/9?status=503": 503,
		"POST /v1/things-1?status=400": 400, "GET /v1/unknown?status=500": 500,
		"DELETE /v1/things-1/7?status=204": 405, "GET /things-1?status=200": 404,
	} {
		method, target, _ := strings.Cut(request, " ")
		answer := httptest.NewRecorder()
		if c.ServeHTTP(answer, httptest.NewRequest(method, target, nil)); answer.Code != want {
			t.Errorf("%s: status %d, want %d", request, answer.Code, want)
		}
	}
	read := []string{"GET /things-1/{id}"}
	if c.requests != 5 || !slices.Equal(slices.Collect(maps.Keys(c.reached)), read) || !slices.Equal(c.serverErrors(), read) {
		t.Errorf("%d requests, 2xx at %v, 5xx at %v", c.requests, c.reached, c.crashed)
	}
}

func TestExcludedOperationsLeaveTheDocument(t *testing.T) {
	whole := `{"swagger": "2.0", "paths": {"/a": {"get": {}, "delete": {}}, "/b": {"delete": {}}}}`
	rest, left, err := withoutOperations([]byte(whole), deletes)
	if want := `{"paths":{"/a":{"get":{}}},"swagger":"2.0"}`; string(rest) != want || left != 1 || err != nil {
		t.Errorf("%s with %d operations, %v", rest, left, err)
	}
}

func TestTheSyntheticDocumentIsSoundAndOfTheSizeAsked(t *testing.T) {
	content := syntheticDocument(100_000)
	document, err := openapi.Parse(documentName, content, openapi.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if len(content) < 100_000 || len(content) > 105_000 || len(document.Warnings) > 0 || document.Find("PUT /things-20/{id}") == nil {
		t.Errorf("%d bytes, %d operations, warnings %v", len(content), len(document.Operations), document.Warnings)
	}
}
