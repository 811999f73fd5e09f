package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const logName = "output.log"

// newCommand leaves out the variables that would change a tool's defaults.
func newCommand(ctx context.Context, dir string, words ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, words[0], words[1:]...)
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) } // lets the tool close its browser
	command.WaitDelay = 10 * time.Second
	command.Dir = dir
	command.Env = slices.DeleteFunc(os.Environ(), changesDefaults)
	return command
}

func changesDefaults(variable string) bool {
	prefixes := []string{"SENTINEL_", "PLAYWRIGHT_", "SCHEMATHESIS_", "HYPOTHESIS_", "GITEA_", "CI="}
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(variable, prefix) })
}

// measure times a command, whose output goes to the log in its folder.
func measure(command *exec.Cmd, sampleMemory bool) (result outcome, err error) {
	log, err := os.Create(filepath.Join(command.Dir, logName))
	if err != nil {
		return result, err
	}
	defer func() { err = errors.Join(err, log.Close()) }()
	command.Stdout, command.Stderr = log, log

	started := time.Now()
	if err := command.Start(); err != nil {
		return result, err
	}
	stopSampling := func() (int64, error) { return 0, nil }
	if sampleMemory {
		stopSampling = watchMemory(command.Process.Pid)
	}
	waitErr := command.Wait()
	result.wall = time.Since(started)
	result.peakBytes, err = stopSampling()
	if exit := new(exec.ExitError); errors.As(waitErr, &exit) {
		return result, err // the caller compares the exit code with the verdicts
	}
	return result, errors.Join(waitErr, err)
}

// measureOrFail is measure for a command that may end only with these exit codes.
func measureOrFail(command *exec.Cmd, sampleMemory bool, exitCodes ...int) (outcome, error) {
	result, err := measure(command, sampleMemory)
	if err == nil && !slices.Contains(exitCodes, command.ProcessState.ExitCode()) {
		err = fmt.Errorf("%s: %s; see %s", filepath.Base(command.Path), command.ProcessState, filepath.Join(command.Dir, logName))
	}
	return result, err
}

// printed runs a step of the set-up and returns its output.
func printed(command *exec.Cmd) (string, error) {
	var complaints strings.Builder
	command.Stderr = &complaints
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s%s", command, err, output, &complaints)
	}
	return strings.TrimSpace(string(output)), nil
}
