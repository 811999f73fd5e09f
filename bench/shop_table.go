package main

import (
	"cmp"
	"fmt"
	"strings"

	"sentinel/internal/demo"
)

func shopMarkdown(defects []demo.Defect, peer, own score) string {
	var out strings.Builder
	var missed []string
	fmt.Fprintf(&out, "| defect | %s | %s |\n| --- | --- | --- |\n", peer.contender.tool, own.contender.tool)
	for i, defect := range defects {
		theirs, ours := peer.defective[i].beyond(peer.clean), own.defective[i].beyond(own.clean)
		fmt.Fprintf(&out, "| `%s` | %s | %s |\n", defect.Name, evidence(theirs), evidence(ours))
		if len(theirs) > 0 && len(ours) == 0 {
			missed = append(missed, defect.Name)
		}
	}

	out.WriteString("\n| tool | defects found | false alarms | cases (not judged) | clean API | with a defect, median (range) | all runs |\n")
	out.WriteString("| --- | --- | --- | --- | --- | --- | --- |\n")
	for _, s := range []score{peer, own} {
		fmt.Fprintf(&out, "| %s | %d of %d | %d | %d (%d) | %.2f s | %s | %.1f s |\n", s.contender, s.found(), len(defects), len(s.clean.failures),
			s.clean.cases, s.clean.unjudged, s.clean.wall.Seconds(), s.seconds().summary(2, "s"), s.totalSeconds())
	}

	fmt.Fprintf(&out, "\n- Found by Schemathesis alone (goal: none): %s.\n", listed(missed))
	fmt.Fprintf(&out, "- Sentinel's false alarms (goal: none): %s.\n", listed(own.clean.failures))
	fmt.Fprintf(&out, "- Schemathesis's false alarms: %s.\n", listed(peer.clean.failures))
	fmt.Fprintf(&out, "- Sentinel's share of the time (goal: at most 0.20): %.3f of the fastest run on the clean API, %.3f over all runs.\n",
		own.bestTime.Seconds()/peer.bestTime.Seconds(), own.totalSeconds()/peer.totalSeconds())
	return out.String()
}

// evidence names one failure, so that a reader can see that it is about the defect.
func evidence(failures []string) string {
	if len(failures) == 0 {
		return "**missed**"
	}
	first := strings.ReplaceAll(failures[0], "|", `\|`)
	if len(failures) == 1 {
		return first
	}
	return fmt.Sprintf("%s, and %d more", first, len(failures)-1)
}

func listed(names []string) string { return cmp.Or(strings.Join(names, "; "), "none") }

func (s score) found() (count int) {
	for _, f := range s.defective {
		count += min(len(f.beyond(s.clean)), 1)
	}
	return count
}

func (s score) seconds() (all samples) {
	for _, f := range s.defective {
		all = append(all, f.wall.Seconds())
	}
	return all
}

func (s score) totalSeconds() float64 {
	total := s.clean.wall
	for _, f := range s.defective {
		total += f.wall
	}
	return total.Seconds()
}
