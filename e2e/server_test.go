package e2e

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"

	"sentinel/internal/dispatch"
	"sentinel/internal/record"
	"sentinel/internal/server"
	"sentinel/internal/store"
)

const adminToken = "a-token-for-the-first-administrator"

// served is `sentinel serve` with one project, named shop, whose runs go to a project's server.
type served struct {
	*project
	data, address, path string
	slots               int
	variables           []string
	process             *exec.Cmd
}

func serve(p *project, slots int, variables ...string) *served {
	return serveFrom(p, p.TempDir(), slots, variables...)
}

func serveFrom(p *project, data string, slots int, variables ...string) *served {
	s := &served{project: p, data: data, address: "127.0.0.1:0", slots: slots, variables: variables}
	s.start()
	var made store.Project
	s.call("POST", "/projects", server.ProjectFields{Name: "shop"}, &made)
	s.path = fmt.Sprintf("/projects/%d", made.ID)
	return s
}

// start runs the server, again at the address that it had.
func (s *served) start() {
	s.Helper()
	process := command(s.T, append([]string{"SENTINEL_ADMIN_TOKEN=" + adminToken}, s.variables...),
		"serve", "--listen", s.address, "--data", s.data, "--slots", fmt.Sprint(s.slots))
	process.Stderr, process.Cancel = s.Output(), func() error { return process.Process.Signal(os.Interrupt) }
	printed, err := process.StdoutPipe()
	s.must(err)
	s.must(process.Start())
	s.Cleanup(func() { _ = process.Wait() })
	line, err := bufio.NewReader(printed).ReadString('\n')
	s.must(err)
	_, s.address, _ = strings.Cut(strings.TrimSpace(line), "http://")
	s.process = process
}

func (s *served) open(method, path string, body any) *http.Response {
	s.Helper()
	var content bytes.Buffer
	if body != nil {
		s.must(json.NewEncoder(&content).Encode(body))
	}
	request, err := http.NewRequestWithContext(s.Context(), method, "http://"+s.address+server.APIPrefix+path, &content)
	s.must(err)
	request.Header, request.Close = http.Header{"Authorization": {"Bearer " + adminToken}, "Content-Type": {"application/json"}}, true
	response, err := http.DefaultClient.Do(request)
	s.must(err)
	return response
}

func (s *served) try(method, path string, body any) (status int, answer []byte) {
	s.Helper()
	response := s.open(method, path, body)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	s.must(err)
	return response.StatusCode, answer
}

// call wants success, and reads the answer into out unless that is nil.
func (s *served) call(method, path string, body, out any) []byte {
	s.Helper()
	status, answer := s.try(method, path, body)
	if status/100 != 2 {
		s.Fatalf("%s %s: %d %s", method, path, status, answer)
	}
	if out != nil {
		s.must(json.Unmarshal(answer, out))
	}
	return answer
}

// upload is a run of one case, given as the inside of a flow map.
func (s *served) upload(inside string) server.RunUpload {
	return server.RunUpload{
		RunSettings: server.RunSettings{Target: dispatch.RunTarget{WebURL: s.url}, Options: dispatch.RunOptions{Timeout: "2m"}},
		Files:       []server.UploadedFile{{Path: "a.case.yaml", Content: []byte(cases("name: a, " + inside))}}, Paths: []string{"a.case.yaml"},
	}
}

func (s *served) queue(upload server.RunUpload) (run store.Run) {
	s.Helper()
	s.call("POST", s.path+"/runs/upload", upload, &run)
	return run
}

func (s *served) begin(inside string) store.Run { s.Helper(); return s.queue(s.upload(inside)) }

func (s *served) of(run store.Run, rest string) string {
	return fmt.Sprintf("%s/runs/%d%s", s.path, run.ID, rest)
}

func (s *served) now(run store.Run) (now store.Run) {
	s.Helper()
	s.call("GET", s.of(run, ""), nil, &now)
	return now
}

func (s *served) instance(run store.Run) (detail server.InstanceDetail) {
	s.Helper()
	s.call("GET", s.of(run, "/instances/1"), nil, &detail)
	return detail
}

// stream yields the name and the data of each event.
func (s *served) stream(path string) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		response := s.open("GET", path, nil)
		defer response.Body.Close()
		lines, name := bufio.NewScanner(response.Body), ""
		for lines.Buffer(nil, 16<<20); lines.Scan(); {
			if field, value, _ := strings.Cut(lines.Text(), ": "); field == "event" {
				name = value
			} else if field == "data" && !yield(name, []byte(value)) {
				return
			}
		}
	}
}

// await follows a run until it has a status, and ends the test if it ends with another.
func (s *served) await(run store.Run, status record.Status) store.Run {
	s.Helper()
	for name, data := range s.stream(s.of(run, "/events")) {
		if name == "run" {
			run = store.Run{}
			if s.must(json.Unmarshal(data, &run)); run.Status == status {
				return run
			}
		}
	}
	s.Fatalf("run %d: want %s, got %s: %v\n%s", run.ID, status, run.Status, run.Failure, s.call("GET", s.of(run, "/instances"), nil, nil))
	return run
}

// client is `sentinel run --server` in the project's folder.
func (s *served) client(args ...string) *exec.Cmd {
	cmd := s.command(slices.Concat([]string{"run", "--server", "http://" + s.address, "--project", "shop"}, args)...)
	cmd.Env = append(cmd.Env, "SENTINEL_TOKEN="+adminToken)
	return cmd
}

// gate holds the requests for a path until it is opened.
type gate struct {
	arrived chan struct{}
	open    func()
}

func (p *project) gate(path string) gate {
	opened := make(chan struct{})
	g := gate{arrived: make(chan struct{}, 100), open: sync.OnceFunc(func() { close(opened) })}
	p.HandleFunc(path, func(http.ResponseWriter, *http.Request) {
		g.arrived <- struct{}{}
		select {
		case <-opened:
		case <-p.Context().Done():
		}
	})
	return g
}

// heldAt is steps that pass once a gate is open.
func heldAt(path string) string { return "API_REQUEST: " + path + ", ASSERT_STATUS: 200" }
