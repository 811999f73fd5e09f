package library

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"sentinel/internal/store"
)

// Confirmation is a person's word that an approved version is still right for its criteria as they are now.
type Confirmation struct {
	Version  int64           `json:"version" minimum:"1" doc:"The approved version that was seen."`
	Criteria []SeenCriterion `json:"criteria" doc:"The changed criteria that were seen. If another has changed, or one again, the answer is 409."`
}

// SeenCriterion names a criterion as someone saw it.
type SeenCriterion struct {
	Code      string    `json:"code"`
	ChangedAt time.Time `json:"changed_at"`
}

// ConfirmCase ends a case's need of review. It keeps its version, and so its results and its proof.
func (l *Library) ConfirmCase(ctx context.Context, by store.Actor, id int64, seen Confirmation) error {
	return l.store.Write(ctx, func(tx *store.Tx) error {
		c, err := tx.Case(ctx, by.ProjectID, id)
		switch {
		case err != nil:
			return err
		case c.Status == store.Archived:
			return archived(c.Name)
		case c.ApprovedVersion != seen.Version:
			return store.ErrStale
		case len(c.Review) == 0:
			return nil
		}
		var codes []string
		for _, changed := range c.Review {
			if !slices.ContainsFunc(seen.Criteria, func(k SeenCriterion) bool { return k.Code == changed.Code && k.ChangedAt.Equal(changed.ChangedAt) }) {
				return store.ErrStale
			}
			codes = append(codes, changed.Code)
		}
		if err := tx.ConfirmCase(ctx, by, c); err != nil {
			return err
		}
		return tx.Audit(ctx, by, "case.confirm", fmt.Sprintf("%s (v%d): %s", c.Name, c.ApprovedVersion, strings.Join(codes, ", ")))
	})
}
