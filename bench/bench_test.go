package main

import (
	"bufio"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"sentinel/internal/load"
)

func TestBothToolsGetEveryStepOfEachWorkload(t *testing.T) {
	sizes := map[string][2]int{"ui": {30, 320}, "cold": {1, 11}, "api": {1000, 3000}}
	for _, w := range workloads() {
		dir := t.TempDir()
		if err := w.write(dir); err != nil {
			t.Fatal(err)
		}
		cases, err := load.Cases([]string{filepath.Join(dir, "cases")}, load.Options{})
		if err != nil {
			t.Fatal(err)
		}
		inCases := [2]int{len(cases), 0}
		for _, c := range cases {
			inCases[1] += len(c.Steps)
		}
		var inSpecs [2]int
		for _, f := range w.files {
			spec, err := os.ReadFile(filepath.Join(dir, "specs", f.name+".spec.ts"))
			if err != nil {
				t.Fatal(err)
			}
			inSpecs[0] += strings.Count(string(spec), "\ntest(")
			inSpecs[1] += strings.Count(string(spec), "\n  ")
		}
		if want := sizes[w.name]; inCases != want || inSpecs != want {
			t.Errorf("%s: cases and steps are %v for Sentinel and %v for Playwright, want %v", w.name, inCases, inSpecs, want)
		}
	}
}

func TestARunCountsOnlyWithAVerdictOnEveryCase(t *testing.T) {
	w := workload{files: []file{{cases: []testCase{{name: "a"}, {name: "b"}}}}}
	for _, run := range []struct {
		second   string
		exitCode int
		counts   bool
		failed   []string
	}{
		{`<testcase name="b"/>`, 0, true, nil},
		{`<testcase name="b"/>`, 1, false, nil},
		{`<testcase name="b"><failure message="no"/></testcase>`, 1, true, []string{"b"}},
		{`<testcase name="b"><error/></testcase>`, 1, true, []string{"b"}},
		{`<testcase name="b"><failure/></testcase>`, 0, false, []string{"b"}},
		{`<testcase name="b"><skipped/></testcase>`, 0, false, nil},
		{`<testcase name="a"/>`, 0, false, nil},
		{``, 0, false, nil},
	} {
		path := filepath.Join(t.TempDir(), "junit.xml")
		report := `<testsuites><testsuite><testcase name="a"/></testsuite><testsuite>` + run.second + `</testsuite></testsuites>`
		if err := os.WriteFile(path, []byte(report), 0o600); err != nil {
			t.Fatal(err)
		}
		got, err := readJUnit(path)
		if err != nil {
			t.Fatal(err)
		}
		if err := got.check(w, run.exitCode); (err == nil) != run.counts || !slices.Equal(got.failed, run.failed) {
			t.Errorf("%q with exit code %d: failed %q, error %v", run.second, run.exitCode, got.failed, err)
		}
	}
}

func TestTheTableComparesMediansWithPlaywrights(t *testing.T) {
	sweep := []figures{
		{contender: contender{playwright, 2}, seconds: samples{1, 9, 9}},
		{contender: contender{playwright, 4}, seconds: samples{8, 8, 20}},
		{contender: contender{sentinel, 2}, seconds: samples{2}},
	}
	table := markdown(options{}, []comparison{{workload: coldWorkload(), sweep: sweep, final: []figures{
		{fastest(sweep, playwright), samples{9, 6, 5}, samples{800}},
		{contender{sentinel, 0}, samples{1, 3}, samples{200}},
	}}})
	for _, want := range []string{
		"| Playwright, --workers 4 | 6.00 s (5.00–9.00) | 1.00× | 800 MB (800–800) | 1.00× |",
		"| Sentinel, default settings | 2.00 s (1.00–3.00) | 3.00× | 200 MB (200–200) | 0.25× |",
		"Playwright by workers, 2: 9.00 s, 4: 8.00 s.",
	} {
		if !strings.Contains(table, want) {
			t.Errorf("no %q in\n%s", want, table)
		}
	}
}

func TestMemoryCountsDescendants(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("needs /proc")
	}
	// The subshell holds 20 MB until its input closes.
	shell := exec.Command("sh", "-c", `(held=$(head -c 20000000 /dev/zero | tr '\0' x); echo ready; read line); true`)
	input, inputErr := shell.StdinPipe()
	output, outputErr := shell.StdoutPipe()
	if err := errors.Join(inputErr, outputErr, shell.Start()); err != nil {
		t.Fatal(err)
	}
	_, readErr := bufio.NewReader(output).ReadString('\n')
	peak, watchErr := watchMemory(shell.Process.Pid)()
	if err := errors.Join(readErr, watchErr, input.Close(), shell.Wait()); err != nil {
		t.Fatal(err)
	}
	if peak < 20e6 || peak > 200e6 {
		t.Errorf("peak = %d bytes, want a little over 20 MB", peak)
	}
}

func TestPercentileIsTheNearestRank(t *testing.T) {
	var falling samples
	for n := 40.0; n > 0; n-- {
		falling = append(falling, n)
	}
	if many, few := falling.percentile(95), falling[:3].percentile(95); many != 38 || few != 40 {
		t.Errorf("got %v of 1 to 40, and %v of 38 to 40", many, few)
	}
}
