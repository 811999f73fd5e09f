package cli

import (
	"runtime"
	"runtime/debug"
	"testing"
	"time"
)

func TestMemoryIsGivenBackOnceTheServerIsQuiet(t *testing.T) {
	t.Setenv("GOGC", "")
	looks := make(chan time.Time)
	defer debug.SetGCPercent(debug.SetGCPercent(300))
	go tendMemory(t.Context(), looks)
	look := func() memoryUse {
		for range 3 { // one sees the work, one sees the quiet, and the last is taken only once that has been dealt with
			looks <- time.Time{}
		}
		return readMemoryUse()
	}
	idle := look()
	work := make([]byte, 2*largeHeap)
	busy := look()
	reports := make([]byte, largeHeap)
	runtime.KeepAlive(work)
	runtime.KeepAlive(reports)
	if busy.gcPercent >= idle.gcPercent {
		t.Errorf("with a large heap the collector is set to %d, and without to %d", busy.gcPercent, idle.gcPercent)
	}
	if after := look(); after.held > idle.held+spareBytes || after.gcPercent != idle.gcPercent {
		t.Errorf("before the work %+v, and after it %+v", idle, after)
	}
}
