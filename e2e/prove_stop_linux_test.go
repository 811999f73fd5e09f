package e2e

import (
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"testing"
)

func TestAStoppedProofCleansUpAndCallsNothingCaught(t *testing.T) {
	p := newProject(t, "a.case.yaml", cases(
		`name: done, steps: [API_REQUEST: /ok/first, ASSERT_BODY: Fine]`,
		`name: stopped, steps: [API_REQUEST: POST /code/200, API_REQUEST: /stop, ASSERT_STATUS: 200], cleanup: [API_REQUEST: /ok/tidy]`))
	cmd, asked, process := p.command("prove", ".", "--out", "out"), atomic.Int32{}, make(chan *os.Process, 1)
	p.HandleFunc("/stop", func(_ http.ResponseWriter, r *http.Request) {
		if asked.Add(1) == 2 { // in the first run with a fault
			_ = (<-process).Signal(os.Interrupt)
			<-r.Context().Done()
		}
	})
	var printed strings.Builder
	cmd.Stdout = &printed
	p.must(cmd.Start())
	process <- cmd.Process
	if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != 130 || !strings.Contains(printed.String(), "1 proven, 1 stopped") || len(p.proofs()) != 1 {
		t.Errorf("%v:\n%s", cmd.ProcessState, &printed)
	}
	p.sent("/ok/", "first tidy first tidy")
}
