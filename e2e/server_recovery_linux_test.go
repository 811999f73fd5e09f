package e2e

import (
	"bytes"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"sentinel/internal/dispatch"
	"sentinel/internal/record"
	"sentinel/internal/server"
	"sentinel/internal/store"
)

func (s *served) kill() {
	s.must(s.process.Process.Kill())
	_ = s.process.Wait()
}

func TestABrowserThatFailsToStartLeaksNoSlot(t *testing.T) {
	p := newProject(t, "browser", "#!/bin/sh\nexit 1\n")
	p.must(os.Chmod(filepath.Join(p.dir, "browser"), 0o755))
	s := serve(p, 1, "SENTINEL_BROWSER="+filepath.Join(p.dir, "browser"))
	for range 2 {
		run := s.await(s.begin("steps: [UI_GOTO: /ok/, ASSERT_TEXT: Fine]"), record.Blocked)
		if run.Failure == nil || !strings.Contains(run.Failure.Summary.EN, "browser") {
			t.Errorf("blocked by %v", run.Failure)
		}
	}
	s.await(s.begin("steps: ["+passes+"]"), record.Passed)
	var queue dispatch.Queue
	if s.call("GET", s.path+"/queue", nil, &queue); queue.Busy+len(queue.Quarantine)+len(s.workFolders()) > 0 {
		t.Errorf("left behind: %+v %v", queue, s.workFolders())
	}
}

func TestAKilledServerLosesNothingAndReplaysNothing(t *testing.T) {
	s := serve(newProject(t,
		"cut.case.yaml", cases(`name: cut, tags: [INTERRUPTED, NOT_RUN], timeout: 2m,
			steps: [UI_GOTO: /ok/page, API_REQUEST: POST /ok/order, `+heldAt("/gate")+`], cleanup: [API_REQUEST: /ok/tidy]`),
		"queued.case.yaml", cases(`name: queued, steps: [API_REQUEST: "/ok/{{secret:WORD}}", ASSERT_STATUS: 200]`)), 1)
	s.env = []string{"SENTINEL_SECRET_WORD=queued-secret"}
	held := s.gate("/gate")
	cut := s.startClient("cut.case.yaml", "--out", "out")
	<-held.arrived
	queued := s.startClient("queued.case.yaml")
	queued.says("Queued: place 1")
	started := descendants(s.process.Process.Pid)
	const writes = 20
	for n := range writes {
		s.call("POST", s.path+"/environments", store.EnvironmentSettings{Name: fmt.Sprint("env-", n), WebURL: s.url}, nil)
	}

	s.kill()
	cut.says("does not answer")
	s.start()
	s.checkEndings(cut.exits(3))
	queued.exits(0)
	s.sent("/ok/", "page order queued-secret")

	var runs store.Page[store.Run]
	var environments store.Page[store.Environment]
	s.call("GET", s.path+"/runs?status=INTERRUPTED", nil, &runs)
	s.call("GET", s.path+"/environments", nil, &environments)
	if runs.Total != 1 || s.instance(runs.Items[0]).Cleanup != record.CleanupNotRun || environments.Total != writes {
		t.Errorf("%d of %d writes are there, and the cut runs are %+v", environments.Total, writes, runs.Items)
	}
	if len(started) == 0 {
		t.Error("the run had no browser")
	}
	for poll := time.Tick(20 * time.Millisecond); len(started) > 0; <-poll {
		if commandLine(started[0]) == "" {
			started = started[1:]
		}
	}
	var queue dispatch.Queue
	if s.call("POST", s.path+"/queue/recheck", nil, &queue); len(queue.Quarantine)+len(s.workFolders()) > 0 {
		t.Errorf("left behind: %+v %v", queue.Quarantine, s.workFolders())
	}
}

// smallDisk serves from a disk that fill leaves no room on. Where the test may not mount one, a limit on the size of files stands in.
// The code is what the server should report: SQLite tells that limit only as a failed write.
func smallDisk(p *project) (s *served, code string, fill, empty func()) {
	data := p.TempDir()
	if err := unix.Mount("tmpfs", data, "tmpfs", 0, "size=8m"); err != nil {
		p.Logf("no small disk (%v), so the size of files is limited", err)
		s = serveFrom(p, data, 1)
		limit := func(size uint64) func() {
			return func() {
				p.must(unix.Prlimit(s.process.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: unix.RLIM_INFINITY}, nil))
			}
		}
		return s, "internal", limit(1), limit(unix.RLIM_INFINITY)
	}
	p.Cleanup(func() { p.must(unix.Unmount(data, unix.MNT_DETACH)) })
	ballast := filepath.Join(data, "ballast")
	fill = func() { _ = os.WriteFile(ballast, make([]byte, 8<<20), 0o600) }
	return serveFrom(p, data, 1), "disk-full", fill, func() { p.must(os.Remove(ballast)) }
}

func TestAFullDiskIsSaidAndCorruptsNothing(t *testing.T) {
	s, code, fill, empty := smallDisk(newProject(t))
	held := s.gate("/gate")
	s.page("/large", strings.Repeat("words ", 30_000))
	before := s.await(s.begin("steps: ["+passes+"]"), record.Passed)
	cut := s.begin("steps: [" + heldAt("/gate") + ", API_REQUEST: /large, ASSERT_STATUS: 200], cleanup: [API_REQUEST: /ok/tidy]")
	<-held.arrived

	fill()
	large := s.upload("steps: [" + passes + "]")
	large.Files = append(large.Files, server.UploadedFile{Path: "large.txt", Content: make([]byte, 512<<10)})
	status, answer := s.try("POST", s.path+"/runs/upload", large)
	if status/100 != 5 || !bytes.Contains(answer, []byte(`"code":"`+code+`"`)) {
		t.Errorf("a start on a full disk: %d %s", status, answer)
	}
	held.open()
	for poll := time.Tick(20 * time.Millisecond); len(s.workFolders()) > 0; <-poll { // the server may be unable to say that the run is over
	}
	if s.now(before).Status != record.Passed {
		t.Error("a full disk cannot be read")
	}
	empty()
	if cut = s.await(cut, record.Interrupted); cut.Failure == nil || cut.Failure.Code != code {
		t.Errorf("the run was cut by %v", cut.Failure)
	}
	s.await(s.queue(large), record.Passed)

	s.kill()
	s.start()
	var runs store.Page[store.Run]
	if s.call("GET", s.path+"/runs", nil, &runs); runs.Total != 3 {
		t.Errorf("want the three runs that were acknowledged, got %+v", runs.Items)
	}
	s.exits(0, "verify "+filepath.Join(s.data, "runs", before.Key))
}

func (s *served) keepsNowhere(secrets ...string) {
	s.Helper()
	s.must(filepath.WalkDir(s.data, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(path)
		for _, secret := range secrets {
			if bytes.Contains(content, []byte(secret)) {
				s.Errorf("%s holds %q", path, secret)
			}
		}
		return err
	}))
}

func TestNoSecretIsKeptInTheClear(t *testing.T) {
	const stored, sent, header = "stored-9f3a1c77", "sent-along-41be02", "header-77c0de11"
	s := serve(newProject(t), 1)
	held := s.gate("/gate")
	s.HandleFunc("/echo", func(w http.ResponseWriter, r *http.Request) { _, _ = fmt.Fprint(w, r.URL.RawQuery, r.Header) })
	var environment store.Environment
	s.call("POST", s.path+"/environments", store.EnvironmentSettings{Name: "test", WebURL: s.url}, &environment)
	s.call("PUT", fmt.Sprintf("%s/environments/%d/secrets/STORED", s.path, environment.ID), server.SecretValue{Value: stored}, nil)
	upload := s.upload(`steps: [API_REQUEST: "/echo?a={{secret:STORED}}&b={{secret:SENT}}", ASSERT_BODY: {matches: a=stored.*b=sent.*header-}, ` +
		heldAt("/gate") + `, API_REQUEST: "/echo?{{secret:SENT}}", ASSERT_BODY: {equals: "{{secret:STORED}}"}]`)
	upload.EnvironmentID, upload.Target = environment.ID, dispatch.RunTarget{}
	upload.Options.Secrets, upload.Options.Headers = map[string]string{"SENT": sent}, map[string]string{"Authorization": "Bearer " + header}
	s.queue(upload)
	queued := s.queue(upload)
	<-held.arrived
	s.keepsNowhere(stored, sent, header, adminToken)
	held.open()
	s.await(queued, record.Failed)
	s.keepsNowhere(stored, sent, header, adminToken)
}

func TestACaseCannotReadTheServersOwn(t *testing.T) {
	const private = "for-the-server-alone"
	p := newProject(t, "private.csv", "word\n"+private+"\n", "private.json", `{"const": "`+private+`"}`,
		"private.flow.yaml", "{name: private, steps: [API_REQUEST: /ok/"+private+"]}")
	s := serve(p, 2, "SENTINEL_SECRET_WORD="+private, "SENTINEL_VARS=word="+private, "SENTINEL_HEADERS=X-Word: "+private)
	s.HandleFunc("/echo", func(w http.ResponseWriter, r *http.Request) { _, _ = fmt.Fprint(w, r.Header) })
	s.await(s.begin("steps: [API_REQUEST: /echo, ASSERT_BODY: {not_contains: X-Word}]"), record.Passed)

	for _, folder := range []string{p.dir, strings.Repeat("../", 20) + p.dir[1:]} {
		for _, inside := range []string{
			`steps: [API_REQUEST: "/ok/{{secret:WORD}}", ASSERT_STATUS: 200]`,
			`steps: [API_REQUEST: "/ok/{{word}}", ASSERT_STATUS: 200]`,
			`data: FOLDER/private.csv, steps: [API_REQUEST: "/ok/{{word}}", ASSERT_STATUS: 200]`,
			`steps: [USE: FOLDER/private.flow.yaml, ASSERT_STATUS: 200]`,
			`steps: [API_REQUEST: /echo, ASSERT_JSON_SCHEMA: {schema: FOLDER/private.json}]`,
			`vars: {f: FOLDER/private.csv}, steps: [API_REQUEST: {url: POST /ok/, multipart: {f: {file: "{{f}}"}}}, ASSERT_STATUS: 200]`,
		} {
			run := s.begin(strings.ReplaceAll(inside, "FOLDER", folder))
			for range s.stream(s.of(run, "/events")) {
			}
			if status := s.now(run).Status; status != record.Blocked && status != record.Failed {
				t.Errorf("%s: %s", inside, status)
			}
		}
	}
	s.sent("/ok/", "")
	s.keepsNowhere(private)
}
