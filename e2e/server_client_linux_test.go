package e2e

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"sentinel/internal/record"
	"sentinel/internal/server"
	"sentinel/internal/store"
)

// client is a `sentinel run --server` that is under way.
type client struct {
	*testing.T
	*exec.Cmd
	lines   *bufio.Scanner
	printed string
}

func (s *served) startClient(args ...string) *client {
	cmd := s.client(args...)
	output, err := cmd.StdoutPipe()
	s.must(err)
	cmd.Stderr = cmd.Stdout
	s.must(cmd.Start())
	return &client{T: s.T, Cmd: cmd, lines: bufio.NewScanner(output)}
}

func (c *client) says(words string) {
	c.Helper()
	for !strings.Contains(c.printed, words) {
		if !c.lines.Scan() {
			c.Fatalf("want %q in:\n%s", words, c.printed)
		}
		c.printed += c.lines.Text() + "\n"
	}
}

func (c *client) exits(code int, words ...string) string {
	c.Helper()
	for c.lines.Scan() {
		c.printed += c.lines.Text() + "\n"
	}
	if _ = c.Wait(); c.ProcessState.ExitCode() != code {
		c.Errorf("want exit code %d, got %v:\n%s", code, c.ProcessState, c.printed)
	}
	for _, word := range words {
		c.says(word)
	}
	return c.printed
}

func TestARunOnAServerReadsLikeALocalOne(t *testing.T) {
	s := serve(newProject(t,
		"sentinel.yaml", "vars: {page: page}\npaths: [cases]",
		"flows/send.flow.yaml", `{name: send, steps: [API_REQUEST: {url: POST /upload, multipart: {file: {file: "{{name}}.txt"}}}]}`,
		"flows/甲.txt", "first", "flows/b.txt", "second",
		"cases/rows.csv", "name,content\n甲,first\nb,second\n", "cases/order.json", `{"type": "string"}`,
		"cases/a.case.yaml", cases(
			`name: rows, data: rows.csv, steps: [USE: send, ASSERT_BODY: "{{content}}"]`,
			`name: page, steps: [UI_GOTO: "/ok/{{page}}", ASSERT_TEXT: Fine, CHECKPOINT: here]`,
			`name: stored, steps: [API_REQUEST: "/code/{{var:code}}", ASSERT_STATUS: 202]`,
			`name: wrong, tags: [FAILED], steps: [API_REQUEST: "/ok/?key={{secret:KEY}}", ASSERT_STATUS: 404, ASSERT_JSON_SCHEMA: {schema: order.json}]`,
			`name: person, tags: [BLOCKED], steps: [REQUEST_HUMAN: Ready?, `+passes+`]`)), 1)
	s.HandleFunc("/upload", func(w http.ResponseWriter, r *http.Request) { _, _ = io.Copy(w, r.Body) })
	s.env = []string{"SENTINEL_SECRET_KEY=a-key-of-this-machine"}
	s.exits(0, "data set code 202")
	const flags = "--out out --seed 7 --header X-Api-Key:a-header-of-this-machine"
	local := s.exits(1, "run "+flags)
	remote := s.startClient(strings.Fields(flags)...).exits(1)
	s.checkEndings(remote)
	s.showsNowhere(remote, "a-key-of-this-machine", "a-header-of-this-machine")
	s.exits(0, "verify out")

	varying := regexp.MustCompile(`(?m)^Run \d+: .*\n|[\d.]+ ?m?s\b| --flows \S+| --server \S+ --project shop|(X-Api-Key:) `)
	if local, remote = varying.ReplaceAllString(local, "$1"), varying.ReplaceAllString(remote, "$1"); local != remote {
		t.Errorf("locally:\n%s\non a server:\n%s", local, remote)
	}
	s.startClient("--case", "rows", "--row", "2").exits(0)
	if folders, _ := filepath.Glob(filepath.Join(s.dir, ".sentinel", "runs", "*", "junit.xml")); len(folders) != 1 {
		t.Errorf("without --out: %v", folders)
	}
}

func TestTheClientUsesTheServersEnvironment(t *testing.T) {
	s := serve(newProject(t, "sentinel.yaml", "web_url: http://127.0.0.1:1\nvars: {a: file, b: file, c: file}",
		"a.case.yaml", cases(`name: a, steps: [API_REQUEST: "/ok/{{a}}/{{b}}/{{c}}/{{secret:WORD}}", ASSERT_STATUS: 200]`)), 1)
	var environment store.Environment
	s.call("POST", s.path+"/environments",
		store.EnvironmentSettings{Name: "staging", WebURL: s.url, Vars: map[string]string{"b": "server", "c": "server"}}, &environment)
	s.call("PUT", fmt.Sprintf("%s/environments/%d/secrets/WORD", s.path, environment.ID), server.SecretValue{Value: "from-the-vault"}, nil)
	s.startClient(".").exits(3, "WORD")
	s.env = []string{"SENTINEL_WEB_URL="}
	s.startClient(".", "--env", "staging", "--var", "c=flag").exits(0)
	s.startClient(".", "--env", "staging", "--web-url", s.url+"/other").exits(2, "--web-url")
	s.startClient(".", "--env", "stagin").exits(2, "it has: staging")
	s.sent("/ok/", "file/server/flag/from-the-vault")
}

func TestTheClientRefusesBeforeAnythingRuns(t *testing.T) {
	s := serve(newProject(t, "good.case.yaml", cases("name: a, steps: ["+passes+"]"), "bad.case.yaml", cases("name: a, stesp: []")), 1)
	if local, remote := s.exits(2, "run bad.case.yaml"), s.startClient("bad.case.yaml").exits(2); local != remote {
		t.Errorf("locally:\n%s\non a server:\n%s", local, remote)
	}
	s.startClient("good.case.yaml", "--out", "out", "--project", "新项目").exits(0)
	s.startClient("good.case.yaml", "--out", ".").exits(2, "not empty")
	s.startClient("good.case.yaml", "--server", "").exits(2, "--server")

	s.Handle("/moved/", http.RedirectHandler(s.url+"/elsewhere/token", http.StatusTemporaryRedirect))
	s.startClient("good.case.yaml", "--server", s.url+"/moved").exits(2, "redirects")
	s.sent("/elsewhere/", "")

	s.env = []string{"SENTINEL_TOKEN=a-wrong-token"}
	s.exits(2, "run good.case.yaml --out out --project shop --server http://"+s.address, "SENTINEL_TOKEN")
	if _, err := os.Stat(filepath.Join(s.dir, "out", "junit.xml")); err == nil {
		t.Error("an earlier run's results are still there")
	}
}

func TestCtrlCStopsTheRemoteRunAndASecondItsCleanup(t *testing.T) {
	s := serve(newProject(t, "a.case.yaml", cases(`name: a, tags: [CANCELLED, FAILED], timeout: 2m, steps: [`+heldAt("/gate")+`],
		cleanup: [API_REQUEST: /ok/tidy, API_REQUEST: /slow, API_REQUEST: /ok/no]`)), 1)
	held, slow := s.gate("/gate"), s.gate("/slow")
	running := s.startClient(".", "--out", "out")
	<-held.arrived
	queued := s.startClient(".")
	queued.says("Queued")
	s.must(queued.Process.Signal(os.Interrupt))
	queued.exits(130)

	s.must(running.Process.Signal(os.Interrupt))
	<-slow.arrived
	go func() {
		// A signal that follows the first at once counts as the same key press.
		<-time.After(150 * time.Millisecond)
		_ = running.Process.Signal(os.Interrupt)
	}()
	s.checkEndings(running.exits(130))
	s.sent("/ok/", "tidy")
	var runs store.Page[store.Run]
	if s.call("GET", s.path+"/runs?status="+string(record.Cancelled), nil, &runs); runs.Total != 2 {
		t.Errorf("%d runs are cancelled", runs.Total)
	}
}
