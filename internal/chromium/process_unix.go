//go:build unix

package chromium

import (
	"os"
	"os/exec"
	"syscall"
)

// passPipes also gives the browser a process group of its own, so that Ctrl-C leaves it alive for cleanup steps.
func passPipes(command *exec.Cmd, reads, writes *os.File) {
	command.ExtraFiles = []*os.File{reads, writes}
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
}

func killTree(process *os.Process) {
	_ = syscall.Kill(-process.Pid, syscall.SIGKILL) // it fails only if the group is gone already
}
