package store

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/uptrace/bun"
)

// DefectFields are what a person says of a defect.
type DefectFields struct {
	Title      string   `json:"title" minLength:"1" maxLength:"300"`
	Status     string   `json:"status" enum:"open,fixed,closed"`
	URL        string   `json:"url,omitempty" maxLength:"2000" doc:"In the team's tracker."`
	CauseGroup string   `json:"group,omitempty" maxLength:"100" doc:"Failures with this diagnosis group are shown as this defect's."`
	RunID      int64    `json:"run_id,omitempty" doc:"Where it was first seen, with the instance."`
	Instance   int      `json:"instance,omitempty"`
	Cases      []int64  `json:"cases" maxItems:"1000" required:"false"`
	Criteria   []string `json:"criteria" maxItems:"1000" required:"false" doc:"Their codes."`
	Note       string   `json:"note,omitempty" maxLength:"10000"`
}

// Defect is a fault of the product that the team tracks. It never changes the gate.
type Defect struct {
	ID        int64 `bun:",pk,autoincrement" json:"id"`
	ProjectID int64 `json:"-"`
	DefectFields
	Version   int64     `json:"version"`
	UpdatedAt time.Time `json:"updated_at"`
	UpdatedBy string    `json:"updated_by"`
}

// DefectFilter narrows a list of defects.
type DefectFilter struct {
	Status []string `query:"status" doc:"Any of these."`
	Search string   `query:"search" maxLength:"200" doc:"A part of the title."`
	Group  string   `query:"group"`
	CaseID int64    `query:"case_id"`
}

// Defects lists a project's defects, newest first.
func (r Reader) Defects(ctx context.Context, projectID int64, filter DefectFilter, paging Paging) (Page[Defect], error) {
	return pageOf[Defect](ctx, r, paging, func(query *bun.SelectQuery) *bun.SelectQuery {
		if len(filter.Status) > 0 {
			query = query.Where("status IN (?)", bun.List(filter.Status))
		}
		if filter.CaseID != 0 {
			query = query.Where("REPLACE(REPLACE(cases, '[', ','), ']', ',') LIKE ?", fmt.Sprintf("%%,%d,%%", filter.CaseID))
		}
		return query.Where("project_id = ?", projectID).Apply(containing("title", filter.Search), equalling("cause_group", filter.Group)).Order("id DESC")
	})
}

// Defect reads one defect.
func (r Reader) Defect(ctx context.Context, projectID, id int64) (Defect, error) {
	return one[Defect](ctx, r, "project_id = ? AND id = ?", projectID, id)
}

// SaveDefect adds a defect that has no ID, and replaces one that has. One whose Version is not the latest is ErrStale.
func (t *Tx) SaveDefect(ctx context.Context, by Actor, defect *Defect) error {
	defect.ProjectID, defect.UpdatedAt, defect.UpdatedBy, defect.Version = by.ProjectID, time.Now(), by.Name, defect.Version+1
	defect.Cases, defect.Criteria = append([]int64{}, defect.Cases...), append([]string{}, defect.Criteria...)
	if defect.ID == 0 {
		_, err := t.db.NewInsert().Model(defect).Exec(ctx)
		return err
	}
	return changed(ErrStale)(t.db.NewUpdate().Model(defect).WherePK().Where("project_id = ? AND version = ?", by.ProjectID, defect.Version-1).Exec(ctx))
}

// UnknownCriteria keeps the codes that the project has no criterion for.
func (r Reader) UnknownCriteria(ctx context.Context, projectID int64, codes []string) ([]string, error) {
	var known []string
	err := r.db.NewSelect().Table("criteria").Column("code").Where("project_id = ? AND code IN (?)", projectID, bun.List(codes)).Scan(ctx, &known)
	return slices.DeleteFunc(slices.Clone(codes), func(code string) bool { return slices.Contains(known, code) }), err
}
