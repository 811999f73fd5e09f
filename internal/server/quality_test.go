package server_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"sentinel/internal/insight"
	"sentinel/internal/quality"
	"sentinel/internal/server"
	"sentinel/internal/store"
)

const releaseDocument = "## PAY-1 Paying [P0]\n- An order can be paid\n\n## LIST-1 Lists [P2]\n- Orders are listed\n"

// release is a project with two approved requirements, each with an approved case, and a product whose answers can be set.
type release struct {
	runBench
	answers *sync.Map // by path: the status to give once
}

func newRelease(t *testing.T) release {
	r := release{newRunBench(t), &sync.Map{}}
	product := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if status, set := r.answers.LoadAndDelete(request.URL.Path); set {
			w.WriteHeader(status.(int))
		}
	}))
	t.Cleanup(product.Close)
	r.Environment(r.project, store.EnvironmentSettings{Name: "staging", WebURL: product.URL})
	r.Admin.Must("POST", r.path+"/documents?name=a.md", []byte(releaseDocument), nil)
	r.approve("requirements", 1, 1)
	r.approve("requirements", 2, 1)
	for i, text := range []string{"{name: pay, priority: P0, covers: [PAY-1.1], steps: [GET /pay returns 200]}", "{name: list, covers: [LIST-1.1], steps: [GET /orders/7 returns 200]}"} {
		r.Admin.Must("POST", r.path+"/cases", fields{"text": text}, nil)
		r.approve("cases", i+1, 1)
	}
	return r
}

func (r release) approve(kind string, id, version int) {
	r.Helper()
	r.Admin.Must("POST", r.path+"/"+kind+"/status", fields{"action": "approve", kind: []fields{{"id": id, "version": version}}}, nil)
}

// run tests a build in which some paths answer 500 once.
func (r release) run(build string, more fields, broken ...string) store.Run {
	r.Helper()
	for _, path := range broken {
		r.answers.Store(path, 500)
	}
	body := fields{"environment_id": 1, "options": fields{"build": build}}
	for key, value := range more {
		body[key] = value
	}
	run, _ := r.finish(r.path+"/runs", body)
	return run
}

func (r release) expect(query, want string) insight.ProjectGate {
	r.Helper()
	var answer insight.ProjectGate
	r.Admin.Must("GET", r.path+"/quality/gate?"+query, nil, &answer)
	got := fmt.Sprint(answer.Gate.Signal, " ", answer.Gate.Advice)
	for _, finding := range answer.Gate.Findings {
		got += " " + string(finding.Rule)
	}
	if got != want {
		r.Errorf("?%s: got %s, want %s: %s", query, got, want, answer.Gate.Summary.EN)
	}
	return answer
}

const released, unjudged = "PASS RELEASE", "WARN NEEDS_HUMAN no-result"

func TestTheGateIsForOneBuildAndEnvironment(t *testing.T) {
	r := newRelease(t)
	r.expect("", unjudged)
	r.run("1", nil)
	r.expect("", released)
	r.run("2", fields{"cases": []int{2}})
	r.expect("", unjudged)
	r.run("2", nil, "/pay")
	r.expect("", "BLOCK HOLD p0-failed")
	r.expect("build=1", released)
	r.expect("build=never", unjudged)

	var cockpit insight.Cockpit
	r.Admin.Must("GET", r.path+"/quality/cockpit", nil, &cockpit)
	if got := fmt.Sprintln(cockpit.Against.Label, cockpit.Comparison.Direction, cockpit.Trend.Recent, cockpit.Unreliable.Items[0].Code, cockpit.Coverage.Total,
		cockpit.Failures.Items[0].Cases[0].Result.Run); got != "1 WORSE {4 5} PAY-1 {2 2 1 0} 3\n" {
		t.Errorf("the cockpit: %s", got)
	}
	for query, want := range map[string]int{"cases?change=broken": 1, "cases?rule=p0-failed": 1, "cases?status=NONE": 0, "cases": 2,
		"coverage?code=none": 0, "coverage?counted=proven": 0, "coverage?lacks=proven": 2, "coverage?lacks=covered": 0, "coverage?state=FAILING": 1, "failures": 1,
		"failures?group=none": 0, "cases?proof=NONE": 2, "cases?proof=WEAK": 0} {
		var page store.Page[any]
		if r.Admin.Must("GET", r.path+"/quality/"+query, nil, &page); page.Total != want {
			t.Errorf("%s lists %d", query, page.Total)
		}
	}

	r.run("", nil)
	r.expect("", released)
	r.run("3", nil)
	r.run("", fields{"cases": []int{2}})
	r.expect("", unjudged) // what passed with no label before build 3 says nothing now

	r.Environment(r.project, store.EnvironmentSettings{Name: "production"})
	r.expect("environment=production&build=1", unjudged)
	wantStatus(t, http.StatusUnprocessableEntity, r.Admin.Do("GET", r.path+"/quality/gate", nil))
}

func TestAResultCountsOnlyForWhatItTested(t *testing.T) {
	r := newRelease(t)
	r.run("0", nil, "/pay")
	r.run("1", nil)
	r.Admin.Must("PUT", r.path+"/cases/1", fields{"version": 1, "text": "{name: pay, priority: P0, covers: [PAY-1.1], steps: [GET /paid returns 200]}"}, nil)
	r.expect("", released)
	r.approve("cases", 1, 2)
	r.expect("", unjudged)
	r.expect("build=0", "BLOCK HOLD p0-failed") // an edit is no pass
	r.run("1", nil)
	r.expect("", released)

	r.Admin.Must("PUT", r.path+"/documents/1?name=a.md&version=1", []byte(strings.Replace(releaseDocument, "be paid", "be paid once", 1)), nil)
	r.expect("", "WARN NEEDS_HUMAN reopened")
	r.approve("requirements", 1, 2)
	if total := r.expect("", "WARN NEEDS_HUMAN needs-review").Coverage.Total; total.Covered != 2 || total.Effective != 1 {
		t.Errorf("got %+v", total)
	}
}

func TestCasesThatAreSentAlongCanOnlyLowerTheGate(t *testing.T) {
	r := newRelease(t)
	r.run("1", nil)
	const twins = "{name: twin, priority: P0, steps: [GET /x returns 404]}\n---\n{name: twin, steps: [GET /x returns 200]}"
	upload := fields{"environment_id": 1, "options": fields{"build": "1"}, "paths": []string{"a.case.yaml"}}
	upload["files"] = []server.UploadedFile{{Path: "a.case.yaml", Content: []byte(twins)}}
	r.finish(r.path+"/runs/upload", upload)
	r.expect("", "BLOCK HOLD p0-failed")

	upload["options"], upload["files"] = fields{"build": "2"}, []server.UploadedFile{
		{Path: "a.case.yaml", Content: []byte("{name: pay, priority: P0, covers: [PAY-1.1, LIST-1.1], steps: [GET /x returns 200]}")},
	}
	r.finish(r.path+"/runs/upload", upload)
	if total := r.expect("", unjudged).Coverage.Total; total.Effective != 0 {
		t.Errorf("got %+v", total)
	}
}

func TestAnOverrideIsRecordedAndLapses(t *testing.T) {
	r := newRelease(t)
	r.run("1", nil, "/pay")
	lead, path := r.Member(r.project, "lead", store.Administrator), r.path+"/builds/1/override"
	decision := insight.Decision{Advice: quality.Release, Reason: "paying is switched off", Grounds: "other"}
	wantStatus(t, http.StatusConflict, lead.Do("PUT", path, decision))
	decision.Grounds = r.expect("", "BLOCK HOLD p0-failed").Gate.Grounds
	lead.Must("PUT", path, decision, nil)
	if by := r.expect("", "BLOCK RELEASE p0-failed").Gate.Override; by.By != "lead" || by.Reason != decision.Reason {
		t.Errorf("got %+v", by)
	}
	r.run("1", fields{"cases": []int{2}}, "/orders/7")
	r.expect("", "BLOCK HOLD p0-failed failed")
	if log := r.Admin.Do("GET", r.path+"/audit", nil).String(); !strings.Contains(log, decision.Reason) {
		t.Errorf("the audit log: %s", log)
	}
}

func TestHistoryFeedsStabilityAndSelection(t *testing.T) {
	r := newRelease(t)
	r.run("1", nil)
	r.run("", fields{"options": fields{"build": "1", "retries": 1}}, "/orders/7")
	var flaky store.Page[insight.JudgedCase]
	r.Admin.Must("GET", r.path+"/quality/cases?flaky=true", nil, &flaky)
	if flaky.Total != 1 || fmt.Sprint(flaky.Items[0].Name, flaky.Items[0].Stability.Passes, flaky.Items[0].Stability.RetryPasses) != "list{1 2} {1 1}" {
		t.Errorf("got %+v", flaky)
	}
	for operation, want := range map[string]int{"GET /orders/{id}": 0, "DELETE /orders/{id}": 1} {
		var selection quality.Selection
		if r.Admin.Must("POST", r.path+"/quality/selection", quality.Changed{Operations: []string{operation}}, &selection); len(selection.Untouched) != want {
			t.Errorf("%s: got %+v", operation, selection)
		}
	}
}

func TestDefects(t *testing.T) {
	r := newRelease(t)
	r.Admin.Must("POST", r.path+"/defects", fields{"title": "No payment", "status": "open", "cases": []int{1}, "criteria": []string{"PAY-1.1"}}, nil)
	for key, value := range (fields{"url": "javascript:alert(1)", "cases": []int{9}, "criteria": []string{"X"}, "title": " "}) {
		wantStatus(t, http.StatusUnprocessableEntity, r.Admin.Do("POST", r.path+"/defects", fields{"title": "a", "status": "open", key: value}))
	}
	edit := fields{"title": "No payment", "status": "fixed", "cases": []int{2}, "url": "https://tracker.example/1", "version": 1}
	r.Admin.Must("PUT", r.path+"/defects/1", edit, nil)
	wantStatus(t, http.StatusConflict, r.Admin.Do("PUT", r.path+"/defects/1", edit))
	for query, want := range map[string]int{"case_id=1": 0, "case_id=2&status=fixed": 1} {
		var page store.Page[store.Defect]
		if r.Admin.Must("GET", r.path+"/defects?"+query, nil, &page); page.Total != want {
			t.Errorf("%s lists %d", query, page.Total)
		}
	}
}
