package store

import (
	"context"
	"slices"
	"time"

	"sentinel/internal/record"
)

// LastResult is how a case did in the newest run that got to it.
type LastResult struct {
	CaseID      int64         `bun:",pk" json:"-"`
	CaseVersion int64         `json:"case_version" doc:"The version that ran."`
	RunID       int64         `json:"run_id"`
	Instance    int           `json:"instance" doc:"The worst of the case's rows."`
	Status      record.Status `json:"status" enum:"PASSED,PASSED_WITH_RECOVERY,FAILED,BLOCKED,CANCELLED,INTERRUPTED,SKIPPED"`
	At          time.Time     `json:"at"`
	Footing     int64         `json:"-"`
	Stale       bool          `bun:",scanonly" json:"stale,omitempty" doc:"A file that the case uses has changed since."`
}

// PutLastResults keeps each result unless a later run has given its case one.
func (t *Tx) PutLastResults(ctx context.Context, results []LastResult) error {
	for part := range slices.Chunk(results, rowsInStatement) {
		_, err := t.db.NewInsert().Model(&part).On("CONFLICT (case_id) DO UPDATE").Where("last_result.run_id <= EXCLUDED.run_id").Exec(ctx)
		if err != nil {
			return err
		}
	}
	return nil
}
