package main

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"slices"
)

// samples are repeated measurements of one thing.
type samples []float64

func (s samples) median() float64 {
	sorted := slices.Sorted(slices.Values(s))
	return (sorted[(len(s)-1)/2] + sorted[len(s)/2]) / 2
}

// figures are one contender's measurements.
type figures struct {
	contender          contender
	seconds, megabytes samples
}

// add keeps either the time or the memory of a run, since sampling memory costs time, and words it for the log.
func (f *figures) add(result outcome, sampledMemory bool) string {
	series, measured, unit := &f.seconds, result.wall.Seconds(), "s"
	if sampledMemory {
		series, measured, unit = &f.megabytes, float64(result.peakBytes)/1e6, "MB"
	}
	*series = append(*series, measured)
	return fmt.Sprintf("%.2f %s", measured, unit)
}

type comparison struct {
	workload      workload
	sweep         []figures
	final         []figures // Playwright's first
	controlFailed int
}

func (a arena) compare(ctx context.Context) (comparison, error) {
	result := comparison{workload: a.workload}
	var err error
	// The control round also warms the file cache, and Playwright's cache of compiled specs.
	if result.controlFailed, err = a.control(ctx); err != nil {
		return result, err
	}

	result.final = []figures{{contender: contender{playwright, 1}}, {contender: contender{sentinel, 0}}}
	if cases, _ := a.workload.size(); cases > 1 {
		for _, workers := range a.workersOr(1, 2, 3, 4, 6, 8) {
			result.sweep = append(result.sweep, figures{contender: contender{playwright, workers}}, figures{contender: contender{sentinel, workers}})
		}
		if err := a.interleave(ctx, "sweep", result.sweep, a.sweepRounds, false); err != nil {
			return result, err
		}
		result.final[0].contender = fastest(result.sweep, playwright)
		result.final = append(result.final, figures{contender: fastest(result.sweep, sentinel)})
	}

	if err := a.interleave(ctx, "time", result.final, a.rounds, false); err != nil {
		return result, err
	}
	return result, a.interleave(ctx, "memory", result.final, a.memoryRounds, true)
}

// control shows that the checks are real: with a defect on, both tools must fail the same cases. It returns how many.
func (a arena) control(ctx context.Context) (int, error) {
	failed := map[tool][]string{}
	for _, t := range []tool{playwright, sentinel} {
		result, err := a.run(ctx, contender{tool: t}, trial{defects: []string{a.workload.defect}})
		if err != nil {
			return 0, err
		}
		failed[t] = result.failed
		log.Printf("%s control: %s failed %d", a.workload.name, t, len(result.failed))
	}
	if len(failed[sentinel]) == 0 || !slices.Equal(failed[sentinel], failed[playwright]) {
		return 0, fmt.Errorf("with %s on, both tools must fail the same cases, but Sentinel failed %q and Playwright %q",
			a.workload.defect, failed[sentinel], failed[playwright])
	}
	return len(failed[sentinel]), nil
}

// interleave runs every contender once a round, each round starting with another, so that drift touches all alike.
func (a arena) interleave(ctx context.Context, stage string, all []figures, rounds int, sampleMemory bool) error {
	for round := range rounds {
		for i := range all {
			f := &all[(round+i)%len(all)]
			result, err := a.pass(ctx, f.contender, sampleMemory)
			if err != nil {
				return err
			}
			log.Printf("%s %s %d/%d: %s: %s", a.workload.name, stage, round+1, rounds, f.contender, f.add(result, sampleMemory))
		}
	}
	return nil
}

func fastest(sweep []figures, t tool) contender {
	own := slices.DeleteFunc(slices.Clone(sweep), func(f figures) bool { return f.contender.tool != t })
	return slices.MinFunc(own, func(a, b figures) int { return cmp.Compare(a.seconds.median(), b.seconds.median()) }).contender
}
