package main

import (
	"bufio"
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"sentinel/internal/record"
	"sentinel/internal/server"
	"sentinel/internal/store"
)

// serverProcess is a running `sentinel serve`, and an administrator's client of it.
type serverProcess struct {
	url, token string
	ready      time.Duration // from its start to the answer of /healthz
	command    *exec.Cmd
}

// withServer serves a data folder for as long as use takes.
func withServer(ctx context.Context, o options, data string, use func(*serverProcess) error) (err error) {
	s := &serverProcess{token: rand.Text(), command: newCommand(ctx, "", o.sentinel, "serve", "--listen", "127.0.0.1:0", "--data", data)}
	s.command.Env = append(s.command.Env, "SENTINEL_ADMIN_TOKEN="+s.token, "SENTINEL_BROWSER="+o.browser)
	var complaints strings.Builder
	s.command.Stderr = &complaints
	output, err := s.command.StdoutPipe()
	if err != nil {
		return err
	}
	started := time.Now()
	if err := s.command.Start(); err != nil {
		return err
	}
	defer func() {
		if err = errors.Join(err, s.command.Process.Signal(os.Interrupt), s.command.Wait()); err != nil {
			err = fmt.Errorf("%w\nthe server's log: %s", err, &complaints)
		}
	}()
	if _, err := fmt.Fscanf(output, "Sentinel is listening on %s", &s.url); err != nil {
		return fmt.Errorf("the server did not start: %w", err)
	}
	if err := s.call(ctx, "GET /healthz", nil, nil); err != nil {
		return err
	}
	s.ready = time.Since(started)
	return use(s)
}

// open sends a request such as "GET /healthz". Its body is bytes, or else sent as JSON. An answer that is no success is an error.
func (s *serverProcess) open(ctx context.Context, request string, body any) (io.ReadCloser, error) {
	method, path, _ := strings.Cut(request, " ")
	content, raw := body.([]byte)
	media := "application/octet-stream"
	if !raw && body != nil {
		content, media = []byte(literal(body)), "application/json"
	}
	outgoing, err := http.NewRequestWithContext(ctx, method, s.url+path, bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	outgoing.Header = http.Header{"Authorization": {"Bearer " + s.token}, "Content-Type": {media}}
	response, err := http.DefaultClient.Do(outgoing)
	if err != nil {
		return nil, err
	}
	if response.StatusCode/100 != 2 {
		defer response.Body.Close()
		refusal, _ := io.ReadAll(io.LimitReader(response.Body, 2000))
		return nil, fmt.Errorf("%s: %s: %s", request, response.Status, refusal)
	}
	return response.Body, nil
}

// call reads the whole answer, into out unless that is nil.
func (s *serverProcess) call(ctx context.Context, request string, body, out any) error {
	answer, err := s.open(ctx, request, body)
	if err != nil {
		return err
	}
	defer answer.Close()
	content, err := io.ReadAll(answer)
	if err != nil || out == nil {
		return err
	}
	return json.Unmarshal(content, out)
}

// awaitEvent reads a stream until wanted accepts an event.
func (s *serverProcess) awaitEvent(ctx context.Context, request string, wanted func(name, data string) bool) error {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Minute)
	defer cancel()
	stream, err := s.open(ctx, request, nil)
	if err != nil {
		return err
	}
	defer stream.Close()
	for lines, name := bufio.NewReader(stream), ""; ; {
		line, err := lines.ReadString('\n')
		if err != nil {
			return fmt.Errorf("%s ended too soon: %w", request, err)
		}
		if field, value, _ := strings.Cut(strings.TrimSpace(line), ": "); field == "event" {
			name = value
		} else if field == "data" && wanted(name, value) {
			return nil
		}
	}
}

// usage is the server's resident memory now, and the processor time that it has used. Both are zero off Linux.
func (s *serverProcess) usage() (megabytes float64, processor time.Duration) {
	folder := fmt.Sprintf("/proc/%d/", s.command.Process.Pid)
	status, _ := os.ReadFile(folder + "status")
	stat, _ := os.ReadFile(folder + "stat")
	if fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:])); len(fields) > 12 {
		for _, field := range fields[11:13] { // user and system, in hundredths of a second
			ticks, _ := strconv.Atoi(field)
			processor += time.Duration(ticks) * 10 * time.Millisecond
		}
	}
	return float64(kilobytesAt(string(status), "VmRSS")) * 1024 / 1e6, processor
}

// project is one of a server's projects, with its environment.
type project struct {
	id, environment int64
}

// at words a request below the project.
func (p project) at(method, path string, args ...any) string {
	return fmt.Sprintf("%s %s/projects/%d", method, server.APIPrefix, p.id) + fmt.Sprintf(path, args...)
}

func (s *serverProcess) addProject(ctx context.Context, name, site string) (p project, err error) {
	var made struct{ ID int64 }
	if err := s.call(ctx, "POST "+server.APIPrefix+"/projects", server.ProjectFields{Name: name}, &made); err != nil {
		return p, err
	}
	p.id = made.ID
	p.environment, err = s.addEnvironment(ctx, p, "staging", site)
	return p, err
}

func (s *serverProcess) addEnvironment(ctx context.Context, p project, name, site string) (int64, error) {
	var made struct{ ID int64 }
	err := s.call(ctx, p.at("POST", "/environments"), map[string]string{"name": name, "web_url": site}, &made)
	return made.ID, err
}

// startRun runs these cases, or with none all that are approved.
func (s *serverProcess) startRun(ctx context.Context, p project, cases ...int64) (run store.Run, err error) {
	var start server.RunStart
	start.EnvironmentID, start.Cases, start.Drafts = p.environment, cases, len(cases) > 0
	err = s.call(ctx, p.at("POST", "/runs"), start, &run)
	return run, err
}

// awaitEnd follows a run as the console does, and is an error unless it ends with this status.
func (s *serverProcess) awaitEnd(ctx context.Context, p project, run *store.Run, status record.Status) error {
	err := s.awaitEvent(ctx, p.at("GET", "/runs/%d/events", run.ID), func(name, data string) bool {
		return name == "run" && json.Unmarshal([]byte(data), run) == nil && run.Ended()
	})
	if err == nil && run.Status != status {
		err = fmt.Errorf("run %d is %s, not %s: %s", run.ID, run.Status, status, literal(run))
	}
	return err
}
