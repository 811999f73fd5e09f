package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"strings"
	"time"
)

const samplingPause = 10 * time.Millisecond

// watchMemory samples the summed proportional set size of a process and its descendants until stop, which returns the peak.
// PSS splits a shared page among its users, so another copy of the browser on the machine lowers the figure.
func watchMemory(pid int) (stop func() (int64, error)) {
	stopped, finished := make(chan struct{}), make(chan struct{})
	var peak int64
	var err error
	go func() {
		defer close(finished)
		tree := processTree{pid: true}
		for err == nil {
			var now int64
			now, err = tree.sample()
			peak = max(peak, now)
			select {
			case <-stopped:
				return
			case <-time.After(samplingPause):
			}
		}
	}()
	return func() (int64, error) {
		close(stopped)
		<-finished
		return peak, err
	}
}

// processTree holds every process seen below the root, so one that outlives its parent still counts.
type processTree map[int]bool

func (t processTree) sample() (int64, error) {
	if err := t.grow(); err != nil {
		return 0, err
	}
	var total int64
	for pid := range t {
		rollup, err := os.ReadFile(fmt.Sprintf("/proc/%d/smaps_rollup", pid))
		if errors.Is(err, fs.ErrPermission) {
			return 0, fmt.Errorf("a process's memory is hidden from this user; pass -memory-rounds 0 to go without: %w", err)
		}
		if err != nil {
			delete(t, pid) // it has exited
			continue
		}
		total += kilobytesAt(string(rollup), "Pss") * 1024
	}
	return total, nil
}

func (t processTree) grow() error {
	entries, err := os.ReadDir("/proc")
	if err != nil {
		return fmt.Errorf("measuring memory needs Linux; pass -memory-rounds 0 to go without: %w", err)
	}
	children := map[int][]int{}
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil && !t[pid] {
			parent := parentOf(pid)
			children[parent] = append(children[parent], pid)
		}
	}
	var adopt func(parent int)
	adopt = func(parent int) {
		for _, child := range children[parent] {
			t[child] = true
			adopt(child)
		}
	}
	for pid := range t {
		adopt(pid)
	}
	return nil
}

// parentOf is 0 for a process that has exited.
func parentOf(pid int) int {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	parent, _ := strconv.Atoi(procField(string(status), "PPid"))
	return parent
}

// procField is the value on a "name: value" line of a file in /proc, or empty.
func procField(content, name string) string {
	for line := range strings.Lines(content) {
		if key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == name {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

func kilobytesAt(content, name string) int64 {
	amount, _ := strconv.ParseInt(strings.TrimSuffix(procField(content, name), " kB"), 10, 64)
	return amount
}
