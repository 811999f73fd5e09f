// Package triage says why an instance failed, from its record alone.
package triage

import (
	"sentinel/internal/quality"
	"sentinel/internal/record"
)

// History gives a case's earlier outcomes in the same environment, oldest first.
type History func(*record.CaseResult) []quality.Outcome

// Diagnose explains, by instance, each one that failed or passed only on retry. History may be nil.
func Diagnose(run *record.Run, history History) map[int]quality.Diagnosis {
	return nil
}
