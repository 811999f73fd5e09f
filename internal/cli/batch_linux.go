package cli

import (
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// scheduleAsBatch tells the kernel that this process, and the browser that inherits from it, want throughput. Their many threads
// then stop interrupting each other for every small message. Their share of the processors stays the same.
func scheduleAsBatch() {
	threads, _ := os.ReadDir("/proc/self/task") // here and below, a failure costs only speed
	for _, thread := range threads {
		id, _ := strconv.Atoi(thread.Name())
		if policy, err := unix.SchedGetAttr(id, 0); err == nil && policy.Policy == unix.SCHED_NORMAL {
			_ = unix.SchedSetAttr(id, &unix.SchedAttr{Policy: unix.SCHED_BATCH, Nice: policy.Nice}, 0)
		}
	}
}
