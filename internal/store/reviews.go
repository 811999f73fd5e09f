package store

import (
	"context"
	"time"

	"github.com/uptrace/bun"
)

// ChangedCriterion has changed since a case that covers it was approved.
type ChangedCriterion struct {
	CaseID    int64     `json:"-"`
	Code      string    `json:"code"`
	Title     string    `json:"title"`
	Text      string    `json:"text" doc:"As it is now."`
	ChangedAt time.Time `json:"changed_at"`
}

// awaitingReview is the cases c whose approved version v is older than the text of criterion k, as quality.Case.NeedsReview has it.
const awaitingReview = `requirements AS r CROSS JOIN case_labels AS l CROSS JOIN cases AS c CROSS JOIN case_versions AS v
	WHERE k.changed_at IS NOT NULL AND r.id = k.requirement_id AND r.status <> 'archived'
	AND l.project_id = k.project_id AND l.kind = 'covers' AND l.value = k.code AND c.id = l.case_id AND c.status <> 'archived'
	AND c.approved_version = l.version AND v.case_id = c.id AND v.version = l.version AND v.approved_at < k.changed_at`

// casesToReview is the SQL for their IDs in a project.
const casesToReview = `(SELECT c.id FROM criteria AS k CROSS JOIN ` + awaitingReview + ` AND k.project_id = ?)`

// ChangedCriteria lists what some cases need review for.
func (r Reader) ChangedCriteria(ctx context.Context, projectID int64, caseIDs ...int64) ([]ChangedCriterion, error) {
	criteria := []ChangedCriterion{}
	err := r.db.NewRaw(`SELECT c.id AS case_id, k.code, k.title, k.text, k.changed_at FROM criteria AS k CROSS JOIN `+awaitingReview+`
		AND k.project_id = ? AND c.id + 0 IN (?) ORDER BY k.requirement_id, k.position`, projectID, bun.List(caseIDs)).Scan(ctx, &criteria)
	return criteria, err
}

// ConfirmCase renews the approval of a case's approved version.
func (t *Tx) ConfirmCase(ctx context.Context, by Actor, c Case) error {
	return t.stampApproval(ctx, by, []int64{c.ID}, c.ApprovedVersion)
}

func (t *Tx) stampApproval(ctx context.Context, by Actor, ids []int64, version int64) error {
	_, err := t.db.NewUpdate().Table("case_versions").Set("approved_at = ?, approved_by = ?", time.Now(), by.Name).
		Where("version = ? AND case_id IN (?)", version, bun.List(ids)).Exec(ctx)
	return err
}

const ofDocument = `requirement_id IN (SELECT id FROM requirements WHERE project_id = ?0 AND document_id = ?1)`

// RememberCriteria notes what a document's codes stand for, before its criteria are replaced or deleted.
func (t *Tx) RememberCriteria(ctx context.Context, document *Document) error {
	_, err := t.db.NewRaw(`INSERT INTO former_criteria (project_id, code, title, text, changed_at)
		SELECT project_id, code, title, text, changed_at FROM criteria WHERE `+ofDocument+`
		ON CONFLICT (project_id, code) DO UPDATE SET title = EXCLUDED.title, text = EXCLUDED.text, changed_at = EXCLUDED.changed_at`,
		document.ProjectID, document.ID).Exec(ctx)
	return err
}

// markInheritedCodes dates the criteria whose code last stood for other words, or is new in a later version of their document:
// cases that already name the code were not approved for these words. A criterion that only comes back keeps its date.
func (t *Tx) markInheritedCodes(ctx context.Context, document *Document) error {
	_, err := t.db.NewRaw(`UPDATE criteria AS k SET changed_at = CASE WHEN f.title <> k.title OR f.text <> k.text THEN ?2
		WHEN k.changed_at IS NULL OR k.changed_at < f.changed_at THEN f.changed_at ELSE k.changed_at END
		FROM former_criteria AS f WHERE f.project_id = k.project_id AND f.code = k.code AND k.`+ofDocument,
		document.ProjectID, document.ID, time.Now()).Exec(ctx)
	if err != nil || document.Version == 1 {
		return err
	}
	_, err = t.db.NewRaw(`UPDATE criteria SET changed_at = ?2 WHERE `+ofDocument+` AND code NOT IN (SELECT code FROM former_criteria WHERE project_id = ?0)`,
		document.ProjectID, document.ID, time.Now()).Exec(ctx)
	return err
}
