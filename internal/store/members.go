package store

import (
	"context"
	"slices"

	"github.com/uptrace/bun"
)

// Role is what someone may do in a project. The empty role may do nothing.
type Role string

// The roles, each with the rights of those before it.
const (
	Viewer        Role = "viewer"
	Tester        Role = "tester"
	Administrator Role = "administrator"
)

// AtLeast reports whether r has the rights of other.
func (r Role) AtLeast(other Role) bool {
	ranks := []Role{Viewer, Tester, Administrator}
	return slices.Index(ranks, r) >= slices.Index(ranks, other)
}

// Member is an account's part in a project.
type Member struct {
	ProjectID int64  `bun:",pk" json:"-"`
	UserID    int64  `bun:",pk" json:"user_id"`
	Name      string `bun:",scanonly" json:"name"`
	Role      Role   `json:"role" enum:"viewer,tester,administrator"`
}

// Members lists a project's members by name.
func (r Reader) Members(ctx context.Context, projectID int64, paging Paging) (Page[Member], error) {
	return pageOf[Member](ctx, r, paging, func(query *bun.SelectQuery) *bun.SelectQuery {
		return query.ColumnExpr("?TableColumns, users.name").Join("JOIN users ON users.id = user_id").
			Where("project_id = ?", projectID).OrderExpr("LOWER(users.name)")
	})
}

// PutMember adds a member, or changes the role of one.
func (t *Tx) PutMember(ctx context.Context, member Member) error {
	_, err := t.db.NewInsert().Model(&member).On("CONFLICT (project_id, user_id) DO UPDATE").Set("role = EXCLUDED.role").Exec(ctx)
	return err
}

// RemoveMember takes an account out of a project.
func (t *Tx) RemoveMember(ctx context.Context, projectID, userID int64) error {
	return changed(ErrNotFound)(t.db.NewDelete().Model(&Member{ProjectID: projectID, UserID: userID}).WherePK().Exec(ctx))
}
