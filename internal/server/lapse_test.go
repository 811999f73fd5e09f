package server_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"sentinel/internal/library"
	"sentinel/internal/server"
	"sentinel/internal/store"
)

const (
	payFlow     = "{name: pay, steps: [GET /pay returns 200]}"
	flowingCase = "name: pay\npriority: P0\ncovers: [PAY-1.1]\ndata: orders.csv\nsteps:\n  - USE: pay\n  - GET /orders/{{id}} returns 200\n"
)

// put adds a file, or replaces its latest version.
func (b runBench) put(path, content string) {
	b.Helper()
	var files store.Page[store.File]
	b.Admin.Must("GET", b.path+"/files?search="+path, nil, &files)
	b.Admin.Must("PUT", fmt.Sprintf("%s/files?path=%s&version=%d", b.path, path, append(files.Items, store.File{})[0].Version), []byte(content), nil)
}

func (b runBench) stored(id int) (c library.CaseDetail) {
	b.Helper()
	b.Admin.Must("GET", fmt.Sprint(b.path, "/cases/", id), nil, &c)
	return c
}

// newFlowingRelease is one whose P0 case uses a flow and a data file.
func newFlowingRelease(t *testing.T) release {
	r := newRelease(t)
	r.put("flows/pay.flow.yaml", payFlow)
	r.put("cases/orders.csv", "id\n1\n2\n")
	r.Admin.Must("PUT", r.path+"/cases/1", fields{"version": 1, "text": flowingCase}, nil)
	r.approve("cases", 1, 2)
	return r
}

func TestAPassLapsesWithTheFilesThatItRanWith(t *testing.T) {
	r := newFlowingRelease(t)
	r.run("1", nil)
	r.put("flows/other.flow.yaml", "{name: other, steps: [GET /other returns 200]}")
	r.put("cases/other.csv", "id\n1\n")
	r.expect("", released)

	for _, change := range [][2]string{
		{"flows/pay.flow.yaml", strings.Replace(payFlow, "/pay", "/paid", 1)},
		{"cases/orders.csv", "id\n1\n2\n3\n"},
		{"cases/nearer.flow.yaml", payFlow}, // takes the other's place
	} {
		r.put(change[0], change[1])
		if r.expect("", unjudged); !r.stored(1).LastResult.Stale || r.stored(2).LastResult.Stale {
			t.Errorf("after %s the wrong result is stale", change[0])
		}
		r.run("1", fields{"cases": []int{1}})
		r.expect("", released)
	}
	r.Admin.Must("DELETE", r.path+"/files?path=cases/nearer.flow.yaml&version=1", nil, nil)
	r.expect("", unjudged)

	r.run("1", nil)
	r.put("cases/orders.csv", "id\n9\n")
	r.put("cases/orders.csv", "id\n1\n2\n3\n")
	r.expect("", released) // it is the file that passed again

	r.run("1", nil, "/paid")
	r.put("flows/pay.flow.yaml", payFlow)
	r.expect("", "BLOCK HOLD p0-failed")
}

func TestAPassLapsesWithAnUploadThatARowNames(t *testing.T) {
	r := newRelease(t)
	r.put("cases/rows.csv", "file\nnote.txt\n")
	r.put("cases/note.txt", "one")
	text := "{name: list, covers: [LIST-1.1], data: rows.csv, " +
		"steps: [API_REQUEST: {method: POST, url: /up, multipart: {a: {file: '{{file}}'}}}, ASSERT_STATUS: 200]}"
	r.Admin.Must("PUT", r.path+"/cases/2", fields{"version": 1, "text": text}, nil)
	r.approve("cases", 2, 2)
	r.run("1", nil)
	r.expect("", released)
	r.put("cases/note.txt", "two")
	r.expect("", unjudged)
}

func (r release) confirm(id int, c library.CaseDetail) int {
	seen := library.Confirmation{Version: c.ApprovedVersion, Criteria: []library.SeenCriterion{}}
	for _, changed := range c.Review {
		seen.Criteria = append(seen.Criteria, library.SeenCriterion{Code: changed.Code, ChangedAt: changed.ChangedAt})
	}
	return r.Admin.Do("POST", fmt.Sprint(r.path, "/cases/", id, "/confirm"), seen).Status
}

// approveRequirements approves all that there are, and returns them.
func (r release) approveRequirements() (page store.RequirementPage) {
	r.Helper()
	r.Admin.Must("GET", r.path+"/requirements", nil, &page)
	r.Admin.Must("POST", r.path+"/requirements/status", fields{"action": "approve", "filter": fields{}, "revision": page.Revision}, nil)
	return page
}

const inReview = "WARN NEEDS_HUMAN needs-review"

func TestATesterConfirmsACaseWhoseCriterionChanged(t *testing.T) {
	r := newRelease(t)
	r.run("1", nil)
	reword := func(version int, words string) store.RequirementPage {
		r.Admin.Must("PUT", fmt.Sprint(r.path, "/documents/1?name=a.md&version=", version), []byte(strings.Replace(releaseDocument, "be paid", words, 1)), nil)
		return r.approveRequirements()
	}
	requirements := reword(1, "be paid once").Items
	var listed store.CasePage
	r.Admin.Must("GET", r.path+"/cases?review=true", nil, &listed)
	if listed.Total != 1 || listed.Items[0].Review[0].Text != "An order can be paid once" ||
		requirements[0].Criteria[0].ReviewCases != 1 || requirements[1].Criteria[0].ReviewCases != 0 {
		t.Fatalf("got %+v", listed)
	}

	seen := r.stored(1)
	reword(2, "be paid twice")
	if status := r.confirm(1, seen); status != http.StatusConflict {
		t.Errorf("confirming words that have changed again: %d", status)
	}
	r.expect("", inReview)
	r.Admin.Must("PUT", r.path+"/cases/1", fields{"version": 1, "text": "{name: draft, steps: [GET /x returns 200]}"}, nil)
	if status := r.confirm(1, r.stored(1)); status != http.StatusNoContent {
		t.Errorf("confirming: %d", status)
	}
	r.expect("", released)
	c, log := r.stored(1), r.Admin.Do("GET", r.path+"/audit", nil).String()
	if c.Review != nil || c.Status != store.Draft || !strings.Contains(log, "(v1): PAY-1.1") {
		t.Errorf("the case is %+v, and the audit log: %s", c, log)
	}
}

func TestACodeDoesNotHandItsPassesToOtherWords(t *testing.T) {
	r := newRelease(t)
	r.run("1", nil)
	replace := func(id int, document string) {
		r.Admin.Must("DELETE", fmt.Sprint(r.path, "/documents/", id), nil, nil)
		r.Admin.Must("POST", r.path+"/documents?name=a.md", []byte(document), nil)
		r.approveRequirements()
	}
	replace(1, releaseDocument)
	r.expect("", released)
	other := strings.Replace(releaseDocument, "An order can be paid", "A refund needs a manager", 1)
	replace(2, other)
	r.expect("", inReview)
	replace(3, other) // which must not wash the warning out
	r.expect("", inReview)
}

func TestCriteriaThatTradeCodesNeedReview(t *testing.T) {
	r := newRelease(t)
	const document = "## TAX-1 Taxes [P2]\n- TAX-1.%d Food has no tax\n- TAX-1.%d Invoices show the number of the company\n"
	r.Admin.Must("POST", r.path+"/documents?name=b.md", fmt.Appendf(nil, document, 1, 2), nil)
	r.Admin.Must("POST", r.path+"/cases", fields{"text": "{name: food, covers: [TAX-1.1, TAX-1.3], steps: [GET /food returns 200]}"}, nil)
	r.approve("cases", 3, 1)
	r.Admin.Must("PUT", r.path+"/documents/2?name=b.md&version=1", fmt.Appendf(nil, document, 3, 1), nil)
	if review := r.stored(3).Review; len(review) != 2 || review[1].Code != "TAX-1.1" || !strings.HasPrefix(review[1].Text, "Invoices") {
		t.Errorf("got %+v", review)
	}
}

// exported is the project's export, as an upload from the folder above it.
func (r release) exported(build string) (upload server.RunUpload) {
	r.Helper()
	content := r.Admin.Do("GET", r.path+"/export", nil).Body
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		r.Fatal(err)
	}
	for _, file := range archive.File {
		opened, _ := file.Open()
		content, _ := io.ReadAll(opened)
		upload.Files = append(upload.Files, server.UploadedFile{Path: "tests/" + file.Name, Content: content})
	}
	upload.EnvironmentID, upload.Options.Build, upload.Paths, upload.FlowFolders = 1, build, []string{"tests/cases"}, []string{"."}
	return upload
}

func altered(upload server.RunUpload, old, with string) server.RunUpload {
	files := upload.Files
	upload.Files = nil
	for _, file := range files {
		upload.Files = append(upload.Files, server.UploadedFile{Path: file.Path, Content: bytes.ReplaceAll(file.Content, []byte(old), []byte(with))})
	}
	return upload
}

func TestAnExportThatIsSentAlongCountsAsTheStoredCases(t *testing.T) {
	r := newFlowingRelease(t)
	send := func(upload server.RunUpload) { r.Helper(); r.finish(r.path+"/runs/upload", upload) }
	send(r.exported("1"))
	if total := r.expect("", released).Coverage.Total; total.Effective != 2 || r.stored(1).LastResult == nil {
		t.Errorf("got %+v", total)
	}
	r.put("flows/pay.flow.yaml", payFlow+"\n")
	r.expect("", unjudged)

	for _, change := range [][2]string{{"GET /pay ", "GET /easy "}, {"1\n2\n", "1\n"}, {"/orders/{{id}}", "/easy"}} {
		send(altered(r.exported(change[0]), change[0], change[1]))
		if total := r.expect("", unjudged).Coverage.Total; total.Effective != 1 {
			t.Errorf("with %q altered: %+v", change[0], total)
		}
	}

	send(altered(r.exported("2"), "/pay returns 200", "/pay returns 404"))
	r.expect("", "BLOCK HOLD p0-failed no-result")
	send(r.exported("2")) // clears what failed under its name
	r.expect("", released)

	for i, name := range []string{"pay", "list"} { // two shards of one build
		shard := r.exported("3")
		shard.Options.Names = []string{name}
		send(shard)
		r.expect("", []string{unjudged, released}[i])
	}

	r.Admin.Must("PUT", r.path+"/cases/2", fields{"version": 1, "text": "{name: list, covers: [LIST-1.1], steps: [GET /draft returns 200]}"}, nil)
	send(r.exported("4"))
	r.expect("", unjudged) // the export holds the draft
}

func TestRunningAgainKeepsOnlyTheLatestLabel(t *testing.T) {
	r := newRelease(t)
	path := fmt.Sprint(r.path, "/runs/", r.run("1", nil).ID, "/again")
	outlook := func() (answer server.AgainOutlook) { r.Admin.Must("GET", path, nil, &answer); return answer }
	label := func(body fields) string { run, _ := r.finish(path, body); return run.Build }
	if o := outlook(); o.Build != "1" || o.Refusal.EN != "" || o.RestRefusal.EN == "" || label(fields{}) != "1" {
		t.Errorf("got %+v", o)
	}
	if got := label(fields{"no_build": true}); got != "" {
		t.Errorf("with no_build: %q", got)
	}
	r.run("2", nil)
	if o, got := outlook(), label(fields{}); o.Build != "" || got != "" {
		t.Errorf("after another build: %+v, %q", o, got)
	}
	r.Admin.Must("POST", r.path+"/cases/status", fields{"action": "archive", "cases": []fields{{"id": 1, "version": 1}}}, nil)
	if refusal := wantStatus(t, http.StatusUnprocessableEntity, r.Admin.Do("POST", path, fields{})).Problem().Message; outlook().Refusal != refusal {
		t.Errorf("got %+v, want %s", outlook(), refusal.EN)
	}
}
