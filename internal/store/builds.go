package store

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/uptrace/bun"

	"sentinel/internal/quality"
)

// Build is what was deployed in an environment while some runs tested it.
type Build struct {
	ID            int64             `bun:",pk,autoincrement" json:"id" doc:"Zero for a label that no run has had."`
	EnvironmentID int64             `json:"environment_id"`
	Label         string            `json:"label" doc:"Empty for the runs with no label between two labelled ones."`
	LastRunAt     time.Time         `json:"last_run_at,omitzero" required:"false"`
	Override      *quality.Override `bun:",nullzero" json:"-"`
}

func inEnvironmentsOf(projectID int64) func(*bun.SelectQuery) *bun.SelectQuery {
	return func(query *bun.SelectQuery) *bun.SelectQuery {
		return query.Where("environment_id IN (SELECT id FROM environments WHERE project_id = ?)", projectID).Order("last_run_at DESC", "id DESC")
	}
}

// BuildFilter picks builds. What is zero picks all.
type BuildFilter struct {
	EnvironmentID, ID int64
	Label             string
	Before            time.Time
}

// Builds lists a project's builds, the one that was last tested first.
func (r Reader) Builds(ctx context.Context, projectID int64, filter BuildFilter, paging Paging) (Page[Build], error) {
	return pageOf[Build](ctx, r, paging, func(query *bun.SelectQuery) *bun.SelectQuery {
		if filter.EnvironmentID != 0 {
			query = query.Where("environment_id = ?", filter.EnvironmentID)
		}
		if filter.ID != 0 {
			query = query.Where("id = ?", filter.ID)
		}
		if !filter.Before.IsZero() {
			query = query.Where("last_run_at < ?", filter.Before)
		}
		return query.Apply(equalling("label", filter.Label), inEnvironmentsOf(projectID))
	})
}

// Build reads the first that Builds would list. Its error may be ErrNotFound.
func (r Reader) Build(ctx context.Context, projectID int64, filter BuildFilter) (Build, error) {
	page, err := r.Builds(ctx, projectID, filter, Paging{Limit: 1})
	if err != nil || len(page.Items) == 0 {
		return Build{}, cmp.Or(err, ErrNotFound)
	}
	return page.Items[0], nil
}

// JoinBuild gives a run that is about to be added the build of its label and environment.
func (t *Tx) JoinBuild(ctx context.Context, run *Run) error {
	build, err := t.Build(ctx, run.ProjectID, BuildFilter{EnvironmentID: run.EnvironmentID, Label: run.Build})
	if errors.Is(err, ErrNotFound) || err == nil && build.Label != run.Build {
		build = Build{EnvironmentID: run.EnvironmentID, Label: run.Build, LastRunAt: run.CreatedAt}
		_, err = t.db.NewInsert().Model(&build).Exec(ctx)
	} else if err == nil {
		_, err = t.db.NewUpdate().Model(&build).Set("last_run_at = ?", run.CreatedAt).WherePK().Exec(ctx)
	}
	run.BuildID = build.ID
	return err
}

// SetOverride stores a build's override, or that it has none.
func (t *Tx) SetOverride(ctx context.Context, build *Build) error {
	return changed(ErrNotFound)(t.db.NewUpdate().Model(build).Column("override").WherePK().Exec(ctx))
}

// RunsUnderWay counts a build's runs that have not ended.
func (r Reader) RunsUnderWay(ctx context.Context, build Build) (int, error) {
	count, err := r.db.NewSelect().Model((*Run)(nil)).Where("build_id = ? AND status IN (?)", build.ID, bun.List(unfinished)).Count(ctx)
	return int(count), err
}

// RunsUpTo lists the ended runs of a build's environment that tested something, from the build's last one back.
func (r Reader) RunsUpTo(ctx context.Context, projectID int64, build Build, limit int) ([]Run, error) {
	runs := []Run{}
	err := r.db.NewSelect().Model(&runs).Where("project_id = ? AND environment_id = ? AND build_id IS NOT NULL", projectID, build.EnvironmentID).
		Where("created_at <= ? AND status NOT IN (?)", build.LastRunAt, bun.List(unfinished)).Where("count_total > count_skipped + count_cancelled").
		Order("id DESC").Limit(int64(limit)).Scan(ctx)
	return runs, err
}
