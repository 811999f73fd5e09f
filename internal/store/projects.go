package store

import (
	"context"
	"time"
)

// Project is a team's requirements, cases and runs.
type Project struct {
	ID          int64     `bun:",pk,autoincrement" json:"id"`
	Name        string    `json:"name"`
	Description string    `json:"description"`
	CreatedAt   time.Time `json:"created_at"`
}

// Project reads one project.
func (r Reader) Project(ctx context.Context, id int64) (Project, error) {
	return one[Project](ctx, r, "id = ?", id)
}

// AddProject sets the project's ID.
func (t *Tx) AddProject(ctx context.Context, project *Project) error {
	project.CreatedAt = time.Now()
	_, err := t.db.NewInsert().Model(project).Exec(ctx)
	return err
}
