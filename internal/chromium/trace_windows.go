package chromium

import (
	"strconv"
	"syscall"
)

// birthOf is empty for a process that has ended.
func birthOf(pid int) string {
	const queryLimited, stillActive = 0x1000, 259
	handle, err := syscall.OpenProcess(queryLimited, false, uint32(pid))
	if err != nil {
		return ""
	}
	defer func() { _ = syscall.CloseHandle(handle) }()
	var code uint32
	var created, other syscall.Filetime
	if syscall.GetExitCodeProcess(handle, &code) != nil || code != stillActive || syscall.GetProcessTimes(handle, &created, &other, &other, &other) != nil {
		return ""
	}
	return strconv.FormatInt(created.Nanoseconds(), 10)
}

// running sees only the first process. The others keep files open, so that the folder cannot be removed while they live.
func (t Trace) running() bool { return t.Born != "" && birthOf(t.PID) == t.Born }
