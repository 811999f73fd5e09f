package chromium

import (
	"errors"
	"os"
	"testing"
)

func TestATraceIsClearedOnlyOnceItsBrowserIsGone(t *testing.T) {
	path, err := Find(os.Getenv("SENTINEL_BROWSER"), false)
	if err != nil {
		t.Fatal(err)
	}
	within := t.TempDir()
	var trace Trace
	process, err := Start(t.Context(), path, Options{Within: within, Started: func(started Trace) { trace = started }})
	if err != nil {
		t.Fatal(err)
	}
	if left, ok := errors.AsType[*LeftoverError](trace.Clear()); !ok || left.PID != process.PID {
		t.Errorf("a running browser counts as gone: %v", left)
	}
	if _, err := os.Stat(trace.Folder); err != nil {
		t.Error(err)
	}
	if err := (Trace{PID: trace.PID, Born: bootID() + "/1"}).Clear(); err != nil {
		t.Errorf("an earlier process with the same ID counts as running: %v", err)
	}
	if err := errors.Join(process.Close(), trace.Clear()); err != nil {
		t.Error(err)
	}
	if left, _ := os.ReadDir(within); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
	if (Trace{Folder: within}).Clear() == nil {
		t.Error("a folder that is no browser's was removed")
	}
}
