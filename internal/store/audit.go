package store

import (
	"context"
	"time"

	"github.com/uptrace/bun"
)

// Actor is who does something, and in which project.
type Actor struct {
	ProjectID int64 // zero for what concerns the whole server
	Name      string
}

// AuditEntry is one thing that someone did.
type AuditEntry struct {
	ID        int64     `bun:",pk,autoincrement" json:"id"`
	ProjectID int64     `bun:",nullzero" json:"project_id,omitempty"`
	At        time.Time `json:"at"`
	Actor     string    `json:"actor"`
	Action    string    `json:"action" doc:"A thing and a verb, such as case.approve."`
	Subject   string    `json:"subject"`
}

// Audit records a change in the transaction that makes it. The subject names what was changed, never a secret value.
func (t *Tx) Audit(ctx context.Context, by Actor, action, subject string) error {
	entry := AuditEntry{ProjectID: by.ProjectID, At: time.Now(), Actor: by.Name, Action: action, Subject: subject}
	_, err := t.db.NewInsert().Model(&entry).Exec(ctx)
	return err
}

// AuditLog lists a project's entries, or with zero those of the whole server, newest first.
func (r Reader) AuditLog(ctx context.Context, projectID int64, paging Paging) (Page[AuditEntry], error) {
	return pageOf[AuditEntry](ctx, r, paging, func(query *bun.SelectQuery) *bun.SelectQuery {
		if projectID != 0 {
			query = query.Where("project_id = ?", projectID)
		}
		return query.Order("id DESC")
	})
}
