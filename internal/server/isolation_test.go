package server_test

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"sentinel/internal/platform"
	"sentinel/internal/server"
	"sentinel/internal/server/servertest"
	"sentinel/internal/store"
)

// heldRun starts a run of one request, and returns its path once the request has arrived. It is answered on release.
func heldRun(t *testing.T, s *servertest.Server, project int64) (path string, release func()) {
	t.Helper()
	arrived, released := make(chan struct{}, 1), make(chan struct{})
	product := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/held" {
			arrived <- struct{}{}
			select {
			case <-released:
			case <-t.Context().Done():
			}
		}
	}))
	t.Cleanup(product.Close)
	var run store.Run
	s.Admin.Must("POST", fmt.Sprintf("/projects/%d/runs/upload", project), fields{
		"target": fields{"api_url": product.URL}, "paths": []string{"held.case.yaml"},
		"files": []server.UploadedFile{{Path: "held.case.yaml", Content: []byte(heldCase)}},
	}, &run)
	path = fmt.Sprintf("/projects/%d/runs/%d", project, run.ID)
	events := s.Admin.Open("GET", path+"/events", nil) //nolint:bodyclose // closed below; the linter misses it
	defer events.Body.Close()
	ended := make(chan []byte, 1)
	go func() {
		told, _ := io.ReadAll(events.Body)
		ended <- told
	}()
	select {
	case <-arrived:
	case told := <-ended:
		t.Fatalf("the run made no request: %s", told)
	}
	return path, func() {
		close(released)
		s.Admin.Must("GET", path+"/events", nil, nil)
	}
}

const heldCase = "name: held\nsteps:\n  - GET /held returns 200\n"

// leastValue is the smallest that a schema allows, so that a request gets past validation to its handler.
func leastValue(schemas huma.Registry, schema *huma.Schema) any {
	switch {
	case schema.Ref != "":
		return leastValue(schemas, schemas.SchemaFromRef(schema.Ref))
	case len(schema.Enum) > 0:
		return schema.Enum[0]
	case schema.Format == "date-time":
		return time.Now()
	case schema.Type == huma.TypeObject:
		object := fields{}
		for _, name := range schema.Required {
			object[name] = leastValue(schemas, schema.Properties[name])
		}
		return object
	case schema.Type == huma.TypeArray:
		return []any{leastValue(schemas, schema.Items)}
	}
	return map[string]any{huma.TypeString: "text", huma.TypeInteger: 1, huma.TypeNumber: 1, huma.TypeBoolean: false}[schema.Type]
}

func TestOneProjectsThingsAreNotFoundUnderAnother(t *testing.T) {
	s := servertest.Start(t)
	full, empty := s.Project("full"), s.Project("empty")
	in := fmt.Sprint("/projects/", full)
	s.Environment(full, store.EnvironmentSettings{Name: "staging"})
	s.Admin.Must("PUT", in+"/members", server.Membership{Name: "admin", Role: store.Viewer}, nil)
	s.Admin.Must("PUT", in+"/environments/1/secrets/1", fields{"value": "a secret"}, nil)
	s.Admin.Must("PUT", in+"/environments/1/data/1", fields{"value": "a value"}, nil)
	s.Admin.Must("POST", in+"/documents?name=a.md", []byte("## AUTH-1 Sign in\n- It works\n"), nil)
	s.Admin.Must("POST", in+"/contracts?name=a.yaml", []byte("openapi: 3.0.0\npaths: {/a: {get: {responses: {'200': {description: ok}}}}}"), nil)
	s.Admin.Must("POST", in+"/cases", fields{"text": heldCase}, nil)
	s.Admin.Must("POST", in+"/defects", store.DefectFields{Title: "broken", Status: "open", Cases: []int64{}, Criteria: []string{}}, nil)
	_, release := heldRun(t, s, full)
	release()
	s.Admin.Must("POST", in+"/runs", fields{"environment_id": 1, "drafts": true}, nil)
	job := runBench{t, s, full, in}.prove(fields{"drafts": true})

	operations := slices.DeleteFunc(operationsOf(s), func(operation *huma.Operation) bool { return strings.Count(operation.Path, "{") < 2 })
	deletesLast := func(operation *huma.Operation) int {
		if operation.Method == http.MethodDelete {
			return 1000 - len(operation.Path)
		}
		return 0
	}
	slices.SortStableFunc(operations, func(a, b *huma.Operation) int { return cmp.Compare(deletesLast(a), deletesLast(b)) })
	for _, operation := range operations {
		var body any
		if operation.RequestBody != nil {
			body = []byte("text")
			if content := operation.RequestBody.Content["application/json"]; content != nil {
				body = leastValue(s.Platform.Handler.Description().Components.Schemas, content.Schema)
			}
		}
		call := func(project int64) servertest.Answer {
			path := strings.Replace(pathIn(project, operation), "/evidence/1", "/evidence/1.png", 1)
			if strings.Contains(operation.Path, "{job}") {
				path = strings.Replace(path, "/proofs/1", fmt.Sprint("/proofs/", job.ID), 1)
			}
			return s.Admin.Do(operation.Method, path+"?name=a.md&version=9&fingerprint=9", body) // some need these; a stale one leaves the things there
		}
		if answer := call(empty); answer.Status != 404 {
			t.Errorf("%s %s under another project: %s", operation.Method, operation.Path, answer)
		}
		// A 404 proves nothing if the thing is nowhere. This run has no screenshot.
		if answer := call(full); answer.Status == 404 && !strings.Contains(operation.Path, "/evidence/") || answer.Status >= 500 {
			t.Errorf("%s %s under its own project: %s", operation.Method, operation.Path, answer)
		}
	}
}

func TestAStreamEndsWithItsCallersAccessAndWithTheServer(t *testing.T) {
	s := servertest.Start(t, func(o *platform.Options) { o.RecheckEvery = 10 * time.Millisecond })
	project := s.Project("shop")
	viewer := s.Member(project, "viewer", store.Viewer)
	path, _ := heldRun(t, s, project)
	lost, kept := viewer.Open("GET", path+"/events", nil), s.Admin.Open("GET", path+"/events", nil)
	defer lost.Body.Close()
	defer kept.Body.Close()

	s.Admin.Must("DELETE", fmt.Sprintf("/projects/%d/members/2", project), nil, nil)
	var run store.Run
	_, err := io.ReadAll(lost.Body)
	if s.Admin.Must("GET", path, nil, &run); lost.StatusCode != 200 || err != nil || run.Ended() {
		t.Errorf("the stream should end before its run: %s, %v, %s", lost.Status, err, run.Status)
	}
	go s.Stop()
	if _, err := io.ReadAll(kept.Body); kept.StatusCode != 200 || err != nil {
		t.Errorf("the stream was cut rather than ended: %s, %v", kept.Status, err)
	}
}

func TestAProjectIsDeletedWithItsRunsButNotUnderThem(t *testing.T) {
	s := servertest.Start(t)
	project := s.Project("shop")
	path, release := heldRun(t, s, project)
	if answer := s.Admin.Do("DELETE", fmt.Sprint("/projects/", project), nil); answer.Status/100 != 4 {
		t.Fatal(answer)
	}
	release()
	var run store.Run
	s.Admin.Must("GET", path, nil, &run)
	folder := s.Platform.Dispatcher.Folder(run)
	_, before := os.Stat(folder)
	s.Admin.Must("DELETE", fmt.Sprint("/projects/", project), nil, nil)
	if _, after := os.Stat(folder); before != nil || after == nil {
		t.Errorf("the run's folder before: %v, and after: %v", before, after)
	}
}
