package store

import (
	"context"
	"time"

	"github.com/uptrace/bun"
)

// Project is a team's requirements, cases and runs.
type Project struct {
	ID          int64     `bun:",pk,autoincrement" json:"id"`
	Name        string    `json:"name"`
	Description string    `json:"description"`
	CreatedAt   time.Time `json:"created_at"`
	Role        Role      `bun:",scanonly" json:"role" enum:"viewer,tester,administrator" doc:"The caller's."`
}

// Project reads one project, without a role.
func (r Reader) Project(ctx context.Context, id int64) (Project, error) {
	return one[Project](ctx, r, "id = ?", id)
}

// ProjectFor reads a project with the role that a token has in it. With no role it is ErrNotFound.
func (r Reader) ProjectFor(ctx context.Context, owner User, token Token, id int64) (project Project, err error) {
	err = r.db.NewSelect().Model(&project).Apply(openTo(owner, token)).Where("id = ?", id).Scan(ctx)
	project.Role = token.within(project.Role)
	return project, err
}

// ProjectsFor lists the projects that a token has a role in: all of them, or the one with this name.
func (r Reader) ProjectsFor(ctx context.Context, owner User, token Token, name string, paging Paging) (Page[Project], error) {
	page, err := pageOf[Project](ctx, r, paging, func(query *bun.SelectQuery) *bun.SelectQuery {
		if name != "" {
			query = query.Where("name = ?", name)
		}
		return query.Apply(openTo(owner, token)).OrderExpr("LOWER(name), id")
	})
	for i, project := range page.Items {
		page.Items[i].Role = token.within(project.Role)
	}
	return page, err
}

// openTo narrows projects to those that a token opens, each with its owner's role.
func openTo(owner User, token Token) func(*bun.SelectQuery) *bun.SelectQuery {
	return func(query *bun.SelectQuery) *bun.SelectQuery {
		if token.ProjectID != 0 {
			query = query.Where("id = ?", token.ProjectID)
		}
		if owner.Administrator {
			return query.ColumnExpr("?TableColumns, ? AS role", Administrator)
		}
		return query.ColumnExpr("?TableColumns, members.role").Join("JOIN members ON project_id = id AND user_id = ?", owner.ID)
	}
}

// within is the lesser of the owner's role and the token's.
func (t Token) within(owners Role) Role {
	if t.Role != "" && owners.AtLeast(t.Role) {
		return t.Role
	}
	return owners
}

// AddProject sets the project's ID.
func (t *Tx) AddProject(ctx context.Context, project *Project) error {
	project.CreatedAt = time.Now()
	_, err := t.db.NewInsert().Model(project).Exec(ctx)
	return err
}

// UpdateProject changes a project's name and description.
func (t *Tx) UpdateProject(ctx context.Context, project Project) error {
	return changed(ErrNotFound)(t.db.NewUpdate().Model(&project).Column("name", "description").WherePK().Exec(ctx))
}

// RemoveProject deletes a project with all its rows. Its audit entries stay.
func (t *Tx) RemoveProject(ctx context.Context, id int64) error {
	return changed(ErrNotFound)(t.db.NewDelete().Model(&Project{ID: id}).WherePK().Exec(ctx))
}
