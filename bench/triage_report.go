package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"sentinel/internal/quality"
)

// diagnosed is one failure. Its diagnosis is zero if it got none, which is a miss.
type diagnosed struct {
	*induced
	name string
	got  quality.Diagnosis
}

func (d diagnosed) right() bool { return d.got.Cause == d.Cause }

func (d diagnosed) excused() bool {
	return d.Cause == quality.Product && (d.got.Cause == quality.Environment || d.got.Cause == quality.Flaky)
}

func those(failures []diagnosed, holds func(diagnosed) bool) []diagnosed {
	return slices.DeleteFunc(slices.Clone(failures), func(d diagnosed) bool { return !holds(d) })
}

func shareRight(failures []diagnosed) string {
	right := len(those(failures, diagnosed.right))
	return fmt.Sprintf("%d of %d (%.1f%%)", right, len(failures), 100*float64(right)/float64(max(len(failures), 1)))
}

func diagnosisReport(failures []diagnosed) string {
	var out strings.Builder
	out.WriteString("| induced ↓, diagnosed → |")
	for _, cause := range quality.Causes {
		fmt.Fprintf(&out, " %s |", cause)
	}
	fmt.Fprintf(&out, " right |\n|%s\n", strings.Repeat(" --- |", len(quality.Causes)+2))
	for _, label := range quality.Causes {
		if labelled := those(failures, func(d diagnosed) bool { return d.Cause == label }); len(labelled) > 0 {
			fmt.Fprintf(&out, "| %s |", label)
			for _, cause := range quality.Causes {
				fmt.Fprintf(&out, " %d |", len(those(labelled, func(d diagnosed) bool { return d.got.Cause == cause })))
			}
			fmt.Fprintf(&out, " %s |\n", shareRight(labelled))
		}
	}

	out.WriteString("\n| failures | right | product defects put down to the environment or to flakiness |\n| --- | --- | --- |\n")
	line := func(name string, some []diagnosed) {
		fmt.Fprintf(&out, "| %s | %s | %d |\n", name, shareRight(some), len(those(some, diagnosed.excused)))
	}
	line("all", failures)
	for _, first := range slices.CompactFunc(slices.Clone(failures), func(a, b diagnosed) bool { return a.app.batch == b.app.batch }) {
		line("batch "+first.app.batch, those(failures, func(d diagnosed) bool { return d.app.batch == first.app.batch }))
	}
	for _, confidence := range []quality.Confidence{quality.High, quality.Medium, quality.Low} {
		line("confidence "+string(confidence), those(failures, func(d diagnosed) bool { return d.got.Confidence == confidence }))
	}

	fmt.Fprintf(&out, "\nEach fault had a run of its own, with `%s`.\n\n", strings.Join(triageFlags, " "))
	for _, d := range those(failures, func(d diagnosed) bool { return !d.right() }) {
		fmt.Fprintf(&out, "- Missed %s, %q: %s (%s), diagnosed as %s %s. %s\n",
			filepath.Base(d.dir), d.name, d.Cause, d.Fault, cmp.Or(d.got.Cause, "nothing"), d.got.Confidence, d.got.Summary.EN)
		for _, clue := range d.got.Evidence {
			fmt.Fprintf(&out, "  - %s\n", clue.Text.EN)
		}
	}
	return out.String()
}
