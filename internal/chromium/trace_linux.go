package chromium

import (
	"bytes"
	"os"
	"strconv"
	"strings"
	"syscall"
)

// Places in /proc/PID/stat, counted from the field after the name.
const (
	stateField = 0
	groupField = 2
	startField = 19
)

func statOf(pid string) []string {
	stat, _ := os.ReadFile("/proc/" + pid + "/stat") // a process that has gone has none
	if fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:])); len(fields) > startField {
		return fields
	}
	return nil
}

func bootID() string {
	id, _ := os.ReadFile("/proc/sys/kernel/random/boot_id") // without it the start time must do
	return strings.TrimSpace(string(id))
}

func birthOf(pid int) string {
	if stat := statOf(strconv.Itoa(pid)); stat != nil {
		return bootID() + "/" + stat[startField]
	}
	return ""
}

// running passes over zombies, which hold nothing and which a container's first process may never collect.
func (t Trace) running() bool {
	if syscall.Kill(-t.PID, 0) == syscall.ESRCH {
		return false
	}
	// An ID is not given out again while a group of that ID has members.
	if now := birthOf(t.PID); t.Born != "" && (!strings.HasPrefix(t.Born, bootID()+"/") || now != "" && now != t.Born) {
		return false
	}
	entries, err := os.ReadDir("/proc")
	group := strconv.Itoa(t.PID)
	for _, entry := range entries {
		pid, notProcess := strconv.Atoi(entry.Name())
		if notProcess != nil {
			continue
		}
		if its, _ := syscall.Getpgid(pid); its != t.PID {
			continue
		}
		if stat := statOf(entry.Name()); stat != nil && stat[groupField] == group && stat[stateField] != "Z" && stat[stateField] != "X" {
			return true
		}
	}
	return err != nil
}
