package remote

import (
	"archive/zip"
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"sentinel/internal/dispatch"
	"sentinel/internal/record"
	"sentinel/internal/server"
	"sentinel/internal/server/servertest"
	"sentinel/internal/store"
)

// link is a client whose answers pass through meddle on their way from a real server.
type link struct {
	*Client
	server  *servertest.Server
	proxy   *httptest.Server
	project int64
	upload  server.RunUpload
}

func newLink(t *testing.T, meddle func(route string, body []byte) []byte) link {
	s := servertest.Start(t)
	behind, err := url.Parse(s.URL)
	must(t, err)
	direct := httputil.NewSingleHostReverseProxy(behind)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answer := httptest.NewRecorder()
		direct.ServeHTTP(answer, r)
		body := meddle(path.Base(r.URL.Path), answer.Body.Bytes())
		if body == nil {
			panic(http.ErrAbortHandler)
		}
		w.WriteHeader(answer.Code)
		_, _ = w.Write(body)
	}))
	t.Cleanup(proxy.Close)
	client, err := New(proxy.URL, s.Admin.Token)
	must(t, err)
	project, err := client.Project(t.Context(), "shop", true)
	must(t, err)
	return link{client, s, proxy, project, server.RunUpload{
		RunSettings: server.RunSettings{Target: dispatch.RunTarget{WebURL: s.URL}}, Paths: []string{"a.case.yaml"},
		Files: []server.UploadedFile{{Path: "a.case.yaml", Content: []byte("{name: a, steps: [API_REQUEST: /healthz, ASSERT_STATUS: 404]}")}},
	}}
}

func (l link) run(t *testing.T) (run store.Run, out string, err error) {
	run, err = l.Start(t.Context(), l.project, l.upload)
	must(t, err)
	run, err = l.Follow(t.Context(), run, func(store.Run, []store.Instance) {})
	must(t, err)
	out = filepath.Join(t.TempDir(), "out")
	root, release, err := record.Claim(out)
	must(t, err)
	_, err = l.Fetch(t.Context(), run, root)
	must(t, release())
	return run, out, err
}

func TestLostAnswersMakeNoSecondRun(t *testing.T) {
	var lost sync.Map
	l := newLink(t, func(route string, body []byte) []byte {
		if _, before := lost.LoadOrStore(route, true); before || route == "projects" {
			return body
		} else if route == "events" {
			return body[:len(body)-10]
		}
		return nil
	})
	run, out, err := l.run(t)
	must(t, err)
	var runs store.Page[store.Run]
	l.server.Admin.Must("GET", path.Dir(pathOf(run)), nil, &runs)
	if found, err := record.Verify(out); err != nil || len(found.Problems) > 0 || found.Status != record.Failed || runs.Total != 1 {
		t.Errorf("%d runs, and the folder is %+v, %v", runs.Total, found, err)
	}
}

func TestTheWaitForAServerEnds(t *testing.T) {
	l := newLink(t, func(_ string, body []byte) []byte { return body })
	l.proxy.Close()
	l.Patience = time.Millisecond
	if _, err := l.Start(t.Context(), l.project, l.upload); err == nil || !strings.Contains(err.Error(), "gave up") {
		t.Errorf("got %v", err)
	}
}

// repack changes each file of an archive, and adds more.
func repack(t *testing.T, packed []byte, change func(name string, content []byte) []byte, more ...string) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	add := func(name string, content []byte) {
		if file, err := archive.Create(name); err != nil {
			t.Error(err)
		} else {
			_, _ = file.Write(content)
		}
	}
	original, _ := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	for _, file := range original.File {
		in, _ := file.Open()
		content, _ := io.ReadAll(in)
		add(file.Name, change(file.Name, content))
	}
	for _, name := range more {
		add(name, []byte("foreign"))
	}
	_ = archive.Close()
	return out.Bytes()
}

func TestAFolderIsTakenOnlyAsTheServerKeptIt(t *testing.T) {
	var change func(name string, content []byte) []byte
	l := newLink(t, func(route string, body []byte) []byte {
		if route != "folder.zip" {
			return body
		}
		return repack(t, body, change, "../beside", "evidence/../../beside", "/beside", ".bashrc")
	})
	for victim, edit := range map[string]func([]byte) []byte{
		record.EventsFile:         func(events []byte) []byte { return events[:bytes.LastIndexByte(events[:len(events)-1], '\n')+1] },
		record.PlanFile:           bytes.ToUpper,
		"evidence/exchange.jsonl": bytes.ToUpper,
		record.JUnitFile:          func([]byte) []byte { return []byte("<testsuites/>") },
	} {
		change = func(name string, content []byte) []byte {
			if name == victim {
				return edit(content)
			}
			return content
		}
		_, out, err := l.run(t)
		left, _ := os.ReadDir(out)
		beside, _ := os.ReadDir(filepath.Dir(out))
		junit, _ := os.ReadFile(filepath.Join(out, record.JUnitFile))
		if victim == record.JUnitFile { // reports are made anew from the record
			if err != nil || len(left) != 6 || len(beside) != 1 || !bytes.Contains(junit, []byte("<failure")) {
				t.Errorf("%v; the folder holds %v, beside it is %v, and JUnit says %s", err, left, beside, junit)
			}
		} else if err == nil || len(left) > 0 {
			t.Errorf("with %s changed: %v, and the folder holds %v", victim, err, left)
		}
	}
}
