package store

import (
	"context"
	"time"
)

// Quarantine is a run whose browser or work folder has not been shown to be gone.
type Quarantine struct {
	RunKey    string    `bun:",pk" json:"run_key"`
	RunID     int64     `json:"run_id"`
	ProjectID int64     `json:"-"`
	Proof     bool      `bun:",scanonly" json:"proof,omitempty" doc:"It was a proof job."`
	Reason    string    `json:"reason" doc:"What the last check found."`
	Since     time.Time `json:"since"`
	CheckedAt time.Time `json:"checked_at"`
}

// Quarantines lists those of every project, oldest first.
func (r Reader) Quarantines(ctx context.Context) (all []Quarantine, err error) {
	err = r.db.NewSelect().Model(&all).ColumnExpr("?TableColumns, run_id IN (SELECT id FROM runs WHERE proof IS NOT NULL) AS proof").
		Order("since").Scan(ctx)
	return all, err
}

// PutQuarantine adds one, or notes its latest check.
func (t *Tx) PutQuarantine(ctx context.Context, run Run, reason string) error {
	row := Quarantine{RunKey: run.Key, RunID: run.ID, ProjectID: run.ProjectID, Reason: reason, Since: time.Now(), CheckedAt: time.Now()}
	_, err := t.db.NewInsert().Model(&row).On("CONFLICT (run_key) DO UPDATE").Set("reason = EXCLUDED.reason, checked_at = EXCLUDED.checked_at").Exec(ctx)
	return err
}

// LiftQuarantine removes one, if it is there.
func (t *Tx) LiftQuarantine(ctx context.Context, runKey string) error {
	_, err := t.db.NewDelete().Model((*Quarantine)(nil)).Where("run_key = ?", runKey).Exec(ctx)
	return err
}
