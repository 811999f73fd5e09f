package cli

import (
	"context"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	// quietBytes is the most that a server allocates between two looks while it only answers open consoles.
	quietBytes = 4 << 20
	// spareBytes is how much a server may grow before that is worth a collection.
	spareBytes = 16 << 20
	// largeHeap is where the command's usual setting for the collector, which is for small heaps, begins to cost too much memory.
	largeHeap, largeHeapPercent = 64 << 20, 75
)

// memoryUse is what the process has allocated since its start, what of that was in use at the last collection, and what it holds.
type memoryUse struct{ allocated, live, held, gcPercent uint64 }

func readMemoryUse() memoryUse {
	read := func(name string) uint64 {
		sample := []metrics.Sample{{Name: name}}
		metrics.Read(sample)
		return sample[0].Value.Uint64()
	}
	return memoryUse{
		allocated: read("/gc/heap/allocs:bytes"), live: read("/gc/heap/live:bytes"), gcPercent: read("/gc/gogc:percent"),
		held: read("/memory/classes/total:bytes") - read("/memory/classes/heap/released:bytes"),
	}
}

// tendMemory collects more often during a large run or import, and gives their memory back once the server falls quiet.
// The runtime would keep it for minutes.
func tendMemory(ctx context.Context, looks <-chan time.Time) {
	before := readMemoryUse()
	for needed, usualPercent := before.held, int(before.gcPercent); ; {
		select {
		case <-ctx.Done():
			return
		case <-looks:
		}
		now := readMemoryUse()
		if now.allocated-before.allocated < quietBytes && now.held > needed+spareBytes {
			runtime.GC() // pools let go only at the second collection
			debug.FreeOSMemory()
			now = readMemoryUse()
			needed = now.held
		}
		percent := usualPercent
		if now.live > largeHeap && os.Getenv("GOGC") == "" {
			percent = largeHeapPercent
		}
		if percent != int(now.gcPercent) {
			debug.SetGCPercent(percent)
		}
		before, needed = now, min(needed, now.held)
	}
}
