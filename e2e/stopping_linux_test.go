package e2e

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

const hangs = `steps: [UI_GOTO: /hanging, ASSERT_TEXT: {contains: never, timeout: 5m}]`

// startUntilHanging starts a run as a terminal would, and returns once its page has loaded.
func startUntilHanging(p *project) (*exec.Cmd, *bytes.Buffer) {
	loaded := make(chan bool, 1)
	p.page("/hanging", `Waiting<script>onload = () => fetch("/loaded")</script>`)
	p.HandleFunc("/loaded", func(http.ResponseWriter, *http.Request) { loaded <- true })
	cmd, printed := p.command("run", ".", "--out", "out"), &bytes.Buffer{}
	cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = printed, printed, &syscall.SysProcAttr{Setpgid: true}
	p.must(cmd.Start())
	<-loaded
	return cmd, printed
}

func awaitEnd(p *project, cmd *exec.Cmd, printed *bytes.Buffer, code int) {
	if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != code {
		p.Errorf("want exit code %d, got %v:\n%s", code, cmd.ProcessState, printed)
	}
	p.checkEndings(printed.String())
}

func descendants(pid int) (found []int) {
	statuses, _ := filepath.Glob("/proc/[0-9]*/status")
	for _, path := range statuses {
		if status, _ := os.ReadFile(path); bytes.Contains(status, fmt.Appendf(nil, "\nPPid:\t%d\n", pid)) {
			child, _ := strconv.Atoi(strings.Split(path, "/")[2])
			found = append(append(found, child), descendants(child)...)
		}
	}
	return found
}

// commandLine is empty for a process that has ended.
func commandLine(pid int) string {
	line, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid))
	return string(line)
}

func TestCtrlCRunsCleanupAndASecondEndsIt(t *testing.T) {
	p := newProject(t, "a.case.yaml", cases(
		`name: a, tags: [CANCELLED, FAILED], `+hangs+`, cleanup: [UI_GOTO: /ok/page, API_REQUEST: /ok/api, API_REQUEST: /slow, API_REQUEST: /ok/no]`,
		`name: b, tags: [CANCELLED], steps: [API_REQUEST: /ok/no]`))
	cmd, printed := startUntilHanging(p)
	p.HandleFunc("/slow", func(_ http.ResponseWriter, r *http.Request) {
		// A signal that follows the first at once counts as the same key press.
		for again := time.Tick(200 * time.Millisecond); r.Context().Err() == nil; <-again {
			_ = cmd.Process.Signal(os.Interrupt)
		}
	})
	p.must(syscall.Kill(-cmd.Process.Pid, syscall.SIGINT))
	awaitEnd(p, cmd, printed, 130)
	p.sent("/ok/", "page api")
}

func TestKilledRunLeavesNoBrowser(t *testing.T) {
	p := newProject(t, "a.case.yaml", cases(`name: a, tags: [INTERRUPTED], `+hangs, `name: b, tags: [INTERRUPTED], steps: [UI_GOTO: /ok/, ASSERT_TEXT: Fine]`))
	temporary := t.TempDir()
	p.env = []string{"TMPDIR=" + temporary}
	cmd, _ := startUntilHanging(p)
	started := descendants(cmd.Process.Pid)
	p.must(cmd.Process.Kill())
	_ = cmd.Wait()
	for poll := time.Tick(20 * time.Millisecond); len(started) > 0; <-poll {
		if commandLine(started[0]) == "" {
			started = started[1:]
		}
	}
	p.checkEndings(p.exits(0, "report out"))
	p.exits(0, "run . --case b")
	if left, _ := filepath.Glob(filepath.Join(temporary, "sentinel-browser-*")); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestRunGoesOnAfterACrash(t *testing.T) {
	for victim, mark := range map[string]string{"tab": "--type=renderer", "browser": "--no-startup-window"} {
		t.Run(victim, func(t *testing.T) {
			p := newProject(t, "a.case.yaml", cases(
				`name: a, tags: [FAILED, SYSTEM, DONE], `+hangs+`, cleanup: [API_REQUEST: /ok/api, UI_GOTO: /ok/page]`,
				`name: b, steps: [UI_GOTO: /ok/next, ASSERT_TEXT: Fine]`))
			cmd, printed := startUntilHanging(p)
			for _, pid := range descendants(cmd.Process.Pid) {
				if strings.Contains(commandLine(pid), mark) {
					_ = syscall.Kill(pid, syscall.SIGKILL) // it may have gone with its parent
				}
			}
			awaitEnd(p, cmd, printed, 1)
			p.sent("/ok/", "api page next")
		})
	}
}

func TestClosedOutputDoesNotEndTheRun(t *testing.T) {
	p := newProject(t, "a.case.yaml", cases(`name: a, steps: [`+passes+`]`, `name: b, steps: [`+passes+`]`))
	reader, writer, err := os.Pipe()
	p.must(err)
	p.must(reader.Close())
	cmd := p.command("run", ".", "--out", "out")
	cmd.Stdout = writer
	p.must(cmd.Run())
	p.checkEndings("")
}
