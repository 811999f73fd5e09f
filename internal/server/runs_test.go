package server_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sentinel/internal/dispatch"
	"sentinel/internal/library"
	"sentinel/internal/record"
	"sentinel/internal/server"
	"sentinel/internal/server/servertest"
	"sentinel/internal/store"
)

// runBench is a project whose runs test the server itself.
type runBench struct {
	*testing.T
	*servertest.Server
	project int64
	path    string
}

func newRunBench(t *testing.T) runBench {
	s := servertest.Start(t)
	project := s.Project("shop")
	return runBench{t, s, project, fmt.Sprintf("/projects/%d", project)}
}

func (b runBench) upload() server.RunUpload {
	return server.RunUpload{
		RunSettings: server.RunSettings{Target: dispatch.RunTarget{WebURL: b.URL}},
		Files:       []server.UploadedFile{{Path: "a.case.yaml", Content: []byte(manualAndFailing)}}, Paths: []string{"a.case.yaml"},
	}
}

// finish starts a run through a route, and returns it and its path once it has ended.
func (b runBench) finish(route string, body any) (run store.Run, path string) {
	b.Helper()
	b.Admin.Must("POST", route, body, &run)
	path = fmt.Sprintf("%s/runs/%d", b.path, run.ID)
	b.Admin.Must("GET", path+"/events", nil, nil)
	b.Admin.Must("GET", path, nil, &run)
	return run, path
}

const manualAndFailing = `{name: manual, steps: [MANUAL_CHECK: Is it pretty?]}
---
{name: <script>, steps: [API_REQUEST: /healthz, ASSERT_STATUS: 404]}`

func TestEventsResumeFromARevision(t *testing.T) {
	b := newRunBench(t)
	run, path := b.finish(b.path+"/runs/upload", b.upload())
	after := func(revision int64) servertest.Answer {
		resuming := b.Admin
		resuming.Header = http.Header{"Last-Event-Id": {fmt.Sprint(revision)}}
		return resuming.Do("GET", path+"/events", nil)
	}
	all := after(0).String()
	if !strings.Contains(all, `"name":"manual"`) || !strings.Contains(all, fmt.Sprintf("id: %d\nevent: run\n", run.Revision)) {
		t.Errorf("from the start: %s", all)
	}
	wantStatus(t, http.StatusNoContent, after(run.Revision))

	var judged store.Instance
	verdict := dispatch.Verdict{Steps: []record.StepVerdict{{Step: 1, Passed: true}}}
	b.Member(b.project, "lin", store.Tester).Must("POST", path+"/instances/1/verdict", verdict, &judged)
	rest := after(run.Revision).String()
	if !strings.Contains(rest, `"person":"lin"`) || strings.Contains(rest, `"number":2`) || judged.Status != record.Passed {
		t.Errorf("the check is %s, and after its verdict: %s", judged.Status, rest)
	}
	var failed store.Page[store.Instance]
	if b.Admin.Must("GET", path+"/instances?status=FAILED,BLOCKED", nil, &failed); failed.Total != 1 || failed.Items[0].Number != 2 {
		t.Errorf("what did not pass: %+v", failed)
	}
}

func TestEvidenceCannotRunOrLeaveItsFolder(t *testing.T) {
	b := newRunBench(t)
	run, path := b.finish(b.path+"/runs/upload", b.upload())
	for file, saved := range map[string]bool{"/report.html": true, "/report.html?inline=true": false, "/junit.xml": true, "/folder.zip": true} {
		header := wantStatus(t, http.StatusOK, b.Admin.Do("GET", path+file, nil)).Header
		if !strings.HasPrefix(header.Get("Content-Security-Policy"), "sandbox; default-src 'none'") || header.Get("X-Content-Type-Options") != "nosniff" ||
			strings.HasPrefix(header.Get("Content-Disposition"), "attachment") != saved {
			t.Errorf("%s: %v", file, header)
		}
	}
	packed := b.Admin.Do("GET", path+"/folder.zip", nil).Body
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	copied, folder := t.TempDir(), b.Platform.Dispatcher.Folder(run)
	if err != nil || os.CopyFS(copied, archive) != nil {
		t.Fatalf("the archive does not unpack: %v", err)
	}
	if found, err := record.Verify(copied); err != nil || len(found.Problems) > 0 {
		t.Errorf("the archive: %+v, %v", found, err)
	}

	if err := os.Symlink(filepath.Join(b.Data, "key"), filepath.Join(folder, "evidence", "link.png")); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"link.png", "missing.png", "exchange.jsonl", "..%2Freport.html", "..%2F..%2F..%2Fkey"} {
		if answer := b.Admin.Do("GET", path+"/evidence/"+name, nil); answer.Problem().Code == "" {
			t.Errorf("%s: %s", name, answer)
		}
	}
}

func TestLogsAreTypedAndDamageIsSaid(t *testing.T) {
	b := newRunBench(t)
	run, path := b.finish(b.path+"/runs/upload", b.upload())
	var logs, damaged server.InstanceLogs
	b.Admin.Must("GET", path+"/instances/2/logs", nil, &logs)
	if len(logs.Requests) != 1 || logs.Requests[0].Position != 1 || logs.Requests[0].Exchanges[0].Status != 200 ||
		!strings.HasPrefix(logs.Requests[0].Curl, "curl -i "+b.URL+"/healthz") {
		t.Errorf("got %+v", logs)
	}
	if err := os.Truncate(filepath.Join(b.Platform.Dispatcher.Folder(run), "evidence", "exchange.jsonl"), 5); err != nil {
		t.Fatal(err)
	}
	if b.Admin.Must("GET", path+"/instances/2/logs", nil, &damaged); len(damaged.Requests) > 0 || len(damaged.Damaged) != 1 {
		t.Errorf("once it is cut: %+v", damaged)
	}
}

func TestAnUploadStaysInItsFolder(t *testing.T) {
	b := newRunBench(t)
	for _, name := range []string{"../b.txt", "/b.txt", `..\b.txt`, "", ".", "b\x00", "a.case.yaml", "a.case.yaml/b.txt"} {
		upload := b.upload()
		upload.Files = append(upload.Files, server.UploadedFile{Path: name, Content: []byte("text")})
		if answer := b.Admin.Do("POST", b.path+"/runs/upload", upload); answer.Problem().Code != "bad-path" {
			t.Errorf("%q: %s", name, answer)
		}
	}
	upload := b.upload()
	upload.Paths = []string{".."}
	wantStatus(t, http.StatusUnprocessableEntity, b.Admin.Do("POST", b.path+"/runs/upload", upload))

	_, path := b.finish(b.path+"/runs/upload", b.upload())
	if answer := b.Admin.Do("POST", path+"/again", json.RawMessage("{}")); answer.Problem().Code != "uploaded-run" {
		t.Errorf("an upload was run again without its secrets: %s", answer)
	}
}

func TestStoredCasesRunAsApprovedOrAsDraftsAndAgain(t *testing.T) {
	b := newRunBench(t)
	environment := b.Environment(b.project, store.EnvironmentSettings{Name: "test", WebURL: b.URL})
	expecting := func(name string, status int) library.CaseText {
		return library.CaseText{Text: fmt.Sprintf("name: %s\ntags: [%[1]s]\nsteps: [API_REQUEST: /healthz, ASSERT_STATUS: %d]\n", name, status)}
	}
	var good, bad, draft library.CaseDetail
	b.Admin.Must("POST", b.path+"/cases", expecting("good", 200), &good)
	b.Admin.Must("POST", b.path+"/cases", expecting("bad", 404), &bad)
	b.Admin.Must("POST", b.path+"/cases", expecting("draft", 200), &draft)
	b.Admin.Must("POST", b.path+"/cases/status",
		fields{"action": "approve", "cases": []store.SeenVersion{{ID: good.ID, Version: 1}, {ID: bad.ID, Version: 1}}}, nil)
	b.Admin.Must("PUT", fmt.Sprintf("%s/cases/%d", b.path, bad.ID), server.CaseSave{CaseText: expecting("bad", 200), Version: 1}, nil)
	ran := func(route string, body fields, want string) (path string) {
		t.Helper()
		run, path := b.finish(route, body)
		var instances store.Page[store.Instance]
		b.Admin.Must("GET", path+"/instances", nil, &instances)
		var got []string
		for _, instance := range instances.Items {
			got = append(got, fmt.Sprint(instance.Name, " ", instance.CaseVersion, " ", instance.Status))
		}
		if slices.Sort(got); strings.Join(got, ", ") != want || run.Environment != "test" {
			t.Errorf("%v: want %s, got %v in %q", body, want, got, run.Environment)
		}
		return path
	}
	all := ran(b.path+"/runs", fields{"environment_id": environment}, "bad 1 FAILED, good 1 PASSED")
	ran(b.path+"/runs", fields{"environment_id": environment, "filter": fields{"tag": "good"}}, "good 1 PASSED")
	mended := ran(b.path+"/runs", fields{"environment_id": environment, "cases": []int64{bad.ID}, "drafts": true}, "bad 2 PASSED")
	ran(all+"/again", fields{}, "bad 1 FAILED, good 1 PASSED")
	ran(all+"/again", fields{"only_not_passed": true}, "bad 1 FAILED")
	ran(mended+"/again", fields{}, "bad 2 PASSED")

	refused := func(route string, body fields) {
		t.Helper()
		wantStatus(t, http.StatusUnprocessableEntity, b.Admin.Do("POST", route, body))
	}
	refused(mended+"/again", fields{"only_not_passed": true})
	refused(b.path+"/runs", fields{"environment_id": environment, "cases": []int64{good.ID, draft.ID}})
	b.Admin.Must("DELETE", fmt.Sprintf("%s/environments/%d", b.path, environment), nil, nil)
	refused(all+"/again", fields{})
}
