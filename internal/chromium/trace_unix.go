//go:build unix && !linux

package chromium

import "syscall"

func birthOf(int) string { return "" }

// running errs on the safe side: a later group of this user with the same ID counts until it ends.
func (t Trace) running() bool { return syscall.Kill(-t.PID, 0) == nil }
