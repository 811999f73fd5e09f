package main

import (
	"encoding/xml"
	"fmt"
	"os"
	"slices"
)

// verdicts are the sorted names of the cases that passed and failed. A skipped case is in neither.
type verdicts struct{ passed, failed []string }

func readJUnit(path string) (verdicts, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return verdicts{}, err
	}
	var report struct {
		Cases []struct {
			Name    string    `xml:"name,attr"`
			Failure *struct{} `xml:"failure"`
			Error   *struct{} `xml:"error"`
			Skipped *struct{} `xml:"skipped"`
		} `xml:"testsuite>testcase"`
	}
	if err := xml.Unmarshal(content, &report); err != nil {
		return verdicts{}, fmt.Errorf("%s: %w", path, err)
	}
	var v verdicts
	for _, c := range report.Cases {
		switch {
		case c.Failure != nil || c.Error != nil:
			v.failed = append(v.failed, c.Name)
		case c.Skipped == nil:
			v.passed = append(v.passed, c.Name)
		}
	}
	slices.Sort(v.passed)
	slices.Sort(v.failed)
	return v, nil
}

// check is an error unless the verdicts are on exactly the workload's cases and the exit code agrees with them.
func (v verdicts) check(w workload, exitCode int) error {
	var expected []string
	for _, f := range w.files {
		for _, c := range f.cases {
			expected = append(expected, c.name)
		}
	}
	slices.Sort(expected)
	judged := slices.Concat(v.passed, v.failed)
	slices.Sort(judged)
	if !slices.Equal(judged, expected) {
		return fmt.Errorf("its %d verdicts are not on exactly the workload's %d cases", len(judged), len(expected))
	}
	if exitCode != min(len(v.failed), 1) {
		return fmt.Errorf("it exited with %d after %d failures", exitCode, len(v.failed))
	}
	return nil
}
