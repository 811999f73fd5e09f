package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"
)

const (
	documentName = "openapi.json"
	seed         = "1"
)

// subject is a running API, with all that a tool is told of it.
type subject struct {
	document      []byte
	url           string
	authorization string
	environment   []string
	hints         []string // arguments for Schemathesis alone
}

// findings are what one tool made of an API.
type findings struct {
	wall     time.Duration
	failures []string // sorted, and worded alike in every run
	cases    int
	unjudged int // cases that were blocked or skipped, or ended in the tool's own error
	errors   int // times that Schemathesis broke off testing an operation
}

// beyond lists the failures that the baseline lacks.
func (f findings) beyond(baseline findings) []string {
	return slices.DeleteFunc(slices.Clone(f.failures), func(one string) bool { return slices.Contains(baseline.failures, one) })
}

// testers are the two tools that make tests from an OpenAPI document.
type testers struct{ sentinel, schemathesis string }

func newTesters(ctx context.Context, o options) (testers, error) {
	path, err := installSchemathesis(ctx, o.cache)
	return testers{o.sentinel, path}, err
}

// test runs c in a new folder, so that it remembers nothing of another run.
func (t testers) test(ctx context.Context, c contender, api subject, dir string) (findings, error) {
	if err := errors.Join(os.RemoveAll(dir), os.MkdirAll(dir, 0o750), os.WriteFile(filepath.Join(dir, documentName), api.document, 0o600)); err != nil {
		return findings{}, err
	}
	header := "Authorization: " + api.authorization
	steps := [][]string{
		generateWords(t.sentinel),
		{t.sentinel, "run", "cases", "--allow-writes", "--api-url", api.url, "--header", header, "--seed", seed, "--out", "out"},
	}
	read, exitCodes := readSentinel, []int{0, 1, 3}
	if c.tool == schemathesis {
		// The cache holds its crash reports and what it learnt in earlier runs.
		if err := os.WriteFile(filepath.Join(dir, "schemathesis.toml"), []byte("[cache]\nenabled = false\n"), 0o600); err != nil {
			return findings{}, err
		}
		steps = [][]string{append([]string{
			t.schemathesis, "run", documentName, "--url", api.url, "--header", header, "--seed", seed, "--workers", strconv.Itoa(c.workers),
			"--generation-database", "none", "--report", "junit,json", "--report-dir", "out", "--report-json-path", "out/results.json",
		}, api.hints...)}
		read, exitCodes = readSchemathesis, []int{0, 1}
	}

	var wall time.Duration
	for _, words := range steps {
		command := newCommand(ctx, dir, words...)
		command.Env = append(command.Env, api.environment...)
		result, err := measureOrFail(command, false, exitCodes...)
		if err = errors.Join(ctx.Err(), err); err != nil {
			return findings{}, err
		}
		wall += result.wall
	}
	report, err := os.ReadFile(filepath.Join(dir, "out", "results.json"))
	if err != nil {
		return findings{}, err
	}
	found, err := read(report)
	if err != nil || found.cases <= found.unjudged {
		return findings{}, errors.Join(fmt.Errorf("%s judged no case; see %s", c, filepath.Join(dir, logName)), err)
	}
	found.wall = wall
	slices.Sort(found.failures)
	return found, nil
}

func generateWords(sentinel string) []string {
	return []string{sentinel, "generate", documentName, "--out", "cases"}
}

func readSentinel(report []byte) (findings, error) {
	var results struct {
		Cases []struct{ Name, Status string }
	}
	err := json.Unmarshal(report, &results)
	found := findings{cases: len(results.Cases)}
	for _, c := range results.Cases {
		switch c.Status {
		case "PASSED":
		case "FAILED":
			found.failures = append(found.failures, c.Name)
		default:
			found.unjudged++
		}
	}
	return found, err
}

func readSchemathesis(report []byte) (findings, error) {
	var results struct {
		Cases    struct{ Generated, Errored int } `json:"test_cases"`
		Errors   []struct{ Count int }
		Failures []struct {
			Title      string
			Operations []string
		}
	}
	err := json.Unmarshal(report, &results)
	found := findings{cases: results.Cases.Generated, unjudged: results.Cases.Errored}
	for _, kind := range results.Errors {
		found.errors += kind.Count
	}
	for _, failure := range results.Failures {
		for _, operation := range failure.Operations {
			found.failures = append(found.failures, operation+": "+failure.Title)
		}
	}
	return found, err
}
