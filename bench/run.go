package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"sentinel/internal/demo"
)

type tool string

const (
	sentinel       tool = "Sentinel"
	remoteSentinel tool = "Sentinel on a server"
	schemathesis   tool = "Schemathesis"
	playwright     tool = "Playwright"
)

// contender is a tool at one worker count; 0 leaves the choice to the tool.
type contender struct {
	tool    tool
	workers int
}

func (c contender) String() string {
	if c.workers == 0 {
		return fmt.Sprintf("%s, default settings", c.tool)
	}
	return fmt.Sprintf("%s, --workers %d", c.tool, c.workers)
}

// arena is one workload written out in a folder, ready for either tool.
type arena struct {
	options
	workload workload
	dir      string
	server   *serverProcess // for remoteSentinel
}

func newArena(o options, w workload, root string) (arena, error) {
	a := arena{options: o, workload: w, dir: filepath.Join(root, w.name)}
	if err := w.write(a.dir); err != nil {
		return a, err
	}
	return a, os.Symlink(o.nodeModules, filepath.Join(a.dir, "node_modules"))
}

// trial is how one run is made.
type trial struct {
	defects      []string
	sampleMemory bool
}

type outcome struct {
	verdicts
	wall      time.Duration
	peakBytes int64
}

// pass runs c on the clean shop, and is an error unless every case passed.
func (a arena) pass(ctx context.Context, c contender, sampleMemory bool) (outcome, error) {
	result, err := a.run(ctx, c, trial{sampleMemory: sampleMemory})
	if err == nil && len(result.failed) > 0 {
		err = fmt.Errorf("%s failed %q on the clean shop; see %s", c, result.failed, a.logPath())
	}
	return result, err
}

// run times one process from its start to its exit, against a shop of its own, and is an error unless every case got a verdict.
func (a arena) run(ctx context.Context, c contender, how trial) (outcome, error) {
	shop, err := demo.New(demo.Options{Defects: how.defects, Latency: a.latency})
	if err != nil {
		return outcome{}, err
	}
	server := httptest.NewServer(shop)
	defer server.Close()

	out := filepath.Join(a.dir, "out")
	if err := os.RemoveAll(out); err != nil {
		return outcome{}, err
	}
	command, err := a.command(ctx, c, server)
	if err != nil {
		return outcome{}, err
	}
	result, err := measure(command, how.sampleMemory)
	if err = errors.Join(ctx.Err(), err); err != nil {
		return outcome{}, fmt.Errorf("%s: %w", c, err)
	}
	if result.verdicts, err = readJUnit(filepath.Join(out, "junit.xml")); err == nil {
		err = result.check(a.workload, command.ProcessState.ExitCode())
	}
	if err != nil {
		return outcome{}, fmt.Errorf("%s: %w; see %s", c, err, a.logPath())
	}
	return result, nil
}

func (a arena) logPath() string { return filepath.Join(a.dir, logName) }

func (a arena) command(ctx context.Context, c contender, server *httptest.Server) (*exec.Cmd, error) {
	token, err := shopToken(server, "customer")
	if err != nil {
		return nil, err
	}
	words := []string{a.sentinel, "run", "cases", "--web-url", server.URL, "--out", "out"}
	if c.tool == playwright {
		words = []string{"node", a.playwrightCLI(), "test"} // not through npx, whose start-up is not Playwright's
	}
	if c.tool == remoteSentinel {
		words = append(words, "--server", a.server.url, "--project", a.workload.name)
	}
	if c.workers > 0 {
		words = append(words, "--workers", strconv.Itoa(c.workers))
	}
	command := newCommand(ctx, a.dir, words...)
	command.Env = append(command.Env,
		"SHOP_URL="+server.URL, "SENTINEL_BROWSER="+a.browser, secretPrefix+"PASSWORD="+demo.Password, secretPrefix+"TOKEN="+token)
	if c.tool == remoteSentinel {
		command.Env = append(command.Env, "SENTINEL_TOKEN="+a.server.token)
	}
	return command, nil
}

func shopToken(server *httptest.Server, username string) (string, error) {
	credentials := literal(map[string]string{"username": username, "password": demo.Password})
	answer := httptest.NewRecorder()
	server.Config.Handler.ServeHTTP(answer, httptest.NewRequest(http.MethodPost, "/api/login", strings.NewReader(credentials)))
	var session struct{ Token string }
	if err := json.Unmarshal(answer.Body.Bytes(), &session); err != nil || session.Token == "" {
		return "", fmt.Errorf("signing in to the shop: status %d, %s", answer.Code, answer.Body)
	}
	return session.Token, nil
}
