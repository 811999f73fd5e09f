// Package e2e tests the built binary as its users meet it, with a real browser.
package e2e

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var binary string

func TestMain(m *testing.M) {
	folder, err := os.MkdirTemp("", "sentinel-e2e-")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(folder) }()
	binary = filepath.Join(folder, "sentinel.exe")
	build := exec.Command("go", "build", "-o", binary, "../cmd/sentinel")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v\n%s", err, output))
	}
	m.Run()
}

// command is sentinel with none of the caller's settings but the browser.
func command(t *testing.T, env []string, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), binary, args...)
	cmd.Dir = t.TempDir()
	cmd.Env = slices.Concat(slices.DeleteFunc(os.Environ(), func(entry string) bool {
		return strings.HasPrefix(entry, "SENTINEL_") && !strings.HasPrefix(entry, "SENTINEL_BROWSER=")
	}), []string{"LC_ALL=C.UTF-8", "SENTINEL_SECOND_LOOK=100ms"}, env)
	return cmd
}

// finish runs a command to its end, and returns all that it printed and its exit code.
func finish(t *testing.T, cmd *exec.Cmd) (string, int) {
	t.Helper()
	var output bytes.Buffer
	cmd.Stdout, cmd.Stderr = &output, &output
	if err := cmd.Run(); err != nil {
		if _, exited := errors.AsType[*exec.ExitError](err); !exited {
			t.Fatal(err)
		}
	}
	return output.String(), cmd.ProcessState.ExitCode()
}

// results is results.json as a user's script would read it.
type results struct {
	Status string     `json:"status"`
	Seed   uint64     `json:"seed"`
	Cases  []instance `json:"cases"`
}

type instance struct {
	Name    string   `json:"name"`
	Row     int      `json:"row"`
	Tags    []string `json:"tags"`
	Status  string   `json:"status"`
	Cleanup string   `json:"cleanup"`
	Failure struct {
		Class   string `json:"class"`
		Code    string `json:"code"`
		Message string `json:"message"`
	} `json:"failure"`
	Steps []struct {
		Type     string   `json:"type"`
		Phase    string   `json:"phase"`
		Status   string   `json:"status"`
		Observed any      `json:"observed"`
		Evidence []string `json:"evidence"`
	} `json:"steps"`
}

func readResults(t *testing.T, folder, printed string) (r results) {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(folder, "results.json"))
	if err == nil {
		err = json.Unmarshal(data, &r)
	}
	if err != nil {
		t.Fatalf("%v\n%s", err, printed)
	}
	return r
}
