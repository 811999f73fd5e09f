package report

import (
	"fmt"
	"strings"

	"sentinel/internal/guard"
	"sentinel/internal/record"
)

// Verification words what `sentinel verify` found.
func Verification(found *record.Verification) string {
	var out strings.Builder
	for _, problem := range found.Problems {
		fmt.Fprintf(&out, "PROBLEM %s\n", guard.Inert(problem))
	}
	for _, comparison := range found.Unrepeated {
		fmt.Fprintf(&out, "not repeated (masked or shortened): %s\n", guard.Inert(comparison))
	}
	for _, review := range found.Reviews {
		fmt.Fprintf(&out, "a person's verdict: %s\n", guard.Inert(review))
	}
	if len(found.Problems) > 0 {
		return out.String() + "The record cannot be trusted.\n"
	}
	fmt.Fprintf(&out, "The record is sound, and the run is %s. Checked: instances %d, events %d, evidence %d, comparisons repeated %d, not repeated %d.\n",
		found.Status, found.Instances, found.Events, found.Evidence, found.Repeated, len(found.Unrepeated))
	return out.String()
}
