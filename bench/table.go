package main

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
)

func markdown(o options, results []comparison) string {
	var out strings.Builder
	out.WriteString("| workload | tool | wall time, median (range) | speed | peak memory, median (range) | memory |\n| --- | --- | --- | --- | --- | --- |\n")
	for _, result := range results {
		cases, steps := result.workload.size()
		baseline := result.final[0]
		for _, f := range result.final {
			fmt.Fprintf(&out, "| %s (cases: %d, steps: %d) | %s | %s | %s | %s | %s |\n", result.workload.name, cases, steps, f.contender,
				f.seconds.summary(2, "s"), ratio(baseline.seconds, f.seconds), f.megabytes.summary(0, "MB"), ratio(f.megabytes, baseline.megabytes))
		}
	}
	fmt.Fprintf(&out, "\nSpeed and memory are multiples of Playwright's. Rounds: %d for time, %d for memory, %d for each worker count. Shop latency: %s.\n\n",
		o.rounds, o.memoryRounds, o.sweepRounds, o.latency)
	for _, result := range results {
		fmt.Fprintf(&out, "- %s: with `%s` on, both tools failed the same cases (%d).%s%s\n", result.workload.name, result.workload.defect,
			result.controlFailed, sweepSummary(result.sweep, playwright), sweepSummary(result.sweep, sentinel))
	}
	return out.String()
}

func (s samples) summary(decimals int, unit string) string {
	if len(s) == 0 {
		return "not measured"
	}
	return fmt.Sprintf("%.*f %s (%.*f–%.*f)", decimals, s.median(), unit, decimals, slices.Min(s), decimals, slices.Max(s))
}

func ratio(above, below samples) string {
	if len(above) == 0 {
		return ""
	}
	return fmt.Sprintf("%.2f×", above.median()/below.median())
}

func sweepSummary(sweep []figures, t tool) string {
	var times []string
	for _, f := range sweep {
		if f.contender.tool == t {
			times = append(times, fmt.Sprintf("%d: %.2f s", f.contender.workers, f.seconds.median()))
		}
	}
	if len(times) == 0 {
		return ""
	}
	return fmt.Sprintf(" %s by workers, %s.", t, strings.Join(times, ", "))
}

// machine describes the hardware.
func machine(o options) string {
	cpus, _ := os.ReadFile("/proc/cpuinfo") // both are left blank off Linux
	memory, _ := os.ReadFile("/proc/meminfo")
	return fmt.Sprintf("Machine: %s/%s, %d cores, %s, %.1f GB. %s.\n",
		runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), procField(string(cpus), "model name"), float64(kilobytesAt(string(memory), "MemTotal"))*1024/1e9,
		version(o.sentinel))
}

func playwrightVersions(o options) string {
	return fmt.Sprintf("\nVersions: %s; Playwright Test %s on Node %s.\n",
		version(o.browser), strings.TrimPrefix(version("node", o.playwrightCLI()), "Version "), version("node"))
}

func version(program string, arguments ...string) string {
	output, err := exec.Command(program, append(arguments, "--version")...).Output()
	if err != nil {
		return fmt.Sprintf("%s (version unknown: %v)", program, err)
	}
	return strings.TrimSpace(string(output))
}
