//go:build unix

package dispatch

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"sentinel/internal/engine"
	"sentinel/internal/record"
	"sentinel/internal/store"
)

func TestAShutdownCleansUpAndKeepsTheQueue(t *testing.T) {
	r := newRig(t, Options{})
	running := r.start(get("/hold/a") + ", cleanup: [{API_REQUEST: /clean}]")
	r.next()
	second, third := r.start(get("/second")), r.start(get("/third"))
	r.ok(r.Close())
	r.equal("cause", r.ends(running, record.Cancelled).Failure.Code, "shutdown")
	r.equal("status", r.now(second).Status, store.Queued)
	r.restart()
	r.ends(second, record.Passed)
	r.ends(third, record.Passed)
	r.equal("requests", r.paths(), "[/hold/a /clean /second /third]")
}

// crash leaves a run's rows and record as they were during its first request, and stops the dispatcher.
func (r *rig) crash() store.Run {
	run := r.start(get("/hold/a")+", cleanup: [{API_REQUEST: /clean}]", get("/later"))
	r.next()
	run = r.await(run, func(run store.Run) bool { return run.Status == store.Running })
	instances, kept := r.instances(run), filepath.Join(r.TempDir(), "kept")
	r.ok(os.CopyFS(kept, os.DirFS(r.Folder(run))))
	r.ok(r.Close())
	r.ok(os.RemoveAll(r.Folder(run)))
	r.ok(os.Rename(kept, r.Folder(run)))
	r.ok(r.update(run, func(tx *store.Tx, row *store.Run) error {
		*row = run
		return tx.PutRunRows(r.ctx, row, store.RunRows{Instances: instances})
	}))
	return run
}

func TestACutRunIsInterruptedAndNeverReplayed(t *testing.T) {
	for name, damage := range map[string]func(events []byte) []byte{
		"whole":   func(events []byte) []byte { return events },
		"torn":    func(events []byte) []byte { return append(events, `{"seq":4,"pr`...) },
		"damaged": func(events []byte) []byte { return append([]byte("?\n"), events...) },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, Options{})
			run := r.crash()
			events := filepath.Join(r.Folder(run), record.EventsFile)
			r.ok(os.WriteFile(events, damage(must(os.ReadFile(events))), 0o600))
			r.restart()
			run = r.ends(run, record.Interrupted)
			first := r.instances(run)[0]
			r.equal("rows", []any{run.Counts.Interrupted, first.Status, first.Cleanup, run.Failure.Code}, "[2 INTERRUPTED NOT_RUN server-ended]")
			_, err := os.Stat(filepath.Join(r.Folder(run), record.ReportFile))
			r.equal("reported", err == nil, name != "damaged")
			r.ends(r.start(get("/next")), record.Passed)
			r.equal("requests", r.paths(), "[/hold/a /clean /next]")
		})
	}
}

func TestARunThatWasCutBeforeItsRecordHasReports(t *testing.T) {
	r := newRig(t, Options{})
	r.ok(r.Close())
	run := r.start(get("/never"))
	r.ok(r.update(run, func(_ *store.Tx, run *store.Run) error { run.Status = store.Precheck; return nil }))
	r.ok(os.MkdirAll(r.Folder(run), 0o700))
	r.ok(os.WriteFile(filepath.Join(r.Folder(run), record.PlanFile), []byte(`{"form`), 0o600))
	r.restart()
	r.ends(run, record.Interrupted)
	must(os.Stat(filepath.Join(r.Folder(run), record.JUnitFile)))
	r.equal("requests", r.paths(), "[]")
}

func TestQuarantineLastsUntilTheBrowserIsGone(t *testing.T) {
	r := newRig(t, Options{})
	run := r.crash()
	survivor := exec.CommandContext(r.ctx, "sleep", "60")
	survivor.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	r.ok(survivor.Start())
	r.ok(os.MkdirAll(r.workFolder(run.Key), 0o700))
	r.ok(os.WriteFile(r.workFolder(run.Key, "browser-1.json"), must(json.Marshal(engine.BrowserTrace{PID: survivor.Process.Pid})), 0o600))
	held := func() int { r.ok(r.Recheck(r.ctx)); return len(must(r.Queue(r.ctx, r.by.ProjectID)).Quarantine) }
	for range 2 {
		r.restart()
		r.ends(r.start(get("/other")), record.Passed)
		r.equal("quarantines and work folders", []int{held(), r.workLeft()}, "[1 1]")
	}
	deleted := func() bool {
		return r.DeleteProject(r.ctx, r.by.ProjectID, func(*store.Tx) error { return nil }) == nil
	}
	r.equal("deleted in quarantine", deleted(), false)
	r.ok(survivor.Process.Kill())
	_ = survivor.Wait() // it was killed
	r.equal("quarantines and work folders", []int{held(), r.workLeft()}, "[0 0]")
	r.equal("deleted, and records left", []any{deleted(), len(must(os.ReadDir(filepath.Dir(r.Folder(run)))))}, "[true 0]")
}
