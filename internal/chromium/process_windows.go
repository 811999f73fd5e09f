package chromium

import (
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

// passPipes also gives the browser a process group of its own, so that Ctrl-C leaves it alive for cleanup steps.
func passPipes(command *exec.Cmd, reads, writes *os.File) {
	command.Args = append(command.Args, fmt.Sprintf("--remote-debugging-io-pipes=%d,%d", reads.Fd(), writes.Fd()))
	command.SysProcAttr = &syscall.SysProcAttr{
		CreationFlags:              syscall.CREATE_NEW_PROCESS_GROUP,
		AdditionalInheritedHandles: []syscall.Handle{syscall.Handle(reads.Fd()), syscall.Handle(writes.Fd())},
	}
}

func killTree(process *os.Process) {
	if exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(process.Pid)).Run() != nil {
		_ = process.Kill() // it fails only if the process is gone already
	}
}
