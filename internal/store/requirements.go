package store

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/uptrace/bun"

	"sentinel/internal/lang"
)

// Requirement is one thing that the product must do.
type Requirement struct {
	ID                int64        `bun:",pk,autoincrement" json:"id"`
	ProjectID         int64        `json:"-"`
	DocumentID        int64        `json:"document_id"`
	Position          int          `json:"-"`
	Code              string       `json:"code" doc:"Its ID in the document, such as AUTH-1."`
	Title             string       `json:"title"`
	Module            string       `json:"module"`
	Priority          string       `json:"priority" enum:"P0,P1,P2,P3"`
	PriorityCorrected bool         `json:"priority_corrected"`
	Status            string       `json:"status" enum:"draft,approved,archived"`
	Reopened          bool         `json:"reopened,omitempty" doc:"It was approved, and has changed since."`
	ApprovedBy        string       `json:"approved_by,omitempty"`
	ApprovedAt        *time.Time   `json:"approved_at,omitempty"`
	Version           int64        `json:"version" doc:"Grows when an import changes what it says; an approval names the one that it saw."`
	Story             string       `json:"story"`
	Place             lang.Text    `json:"place"`
	Search            string       `json:"-"`
	Criteria          []*Criterion `bun:"-" json:"criteria"`
}

// Criterion is one checkable statement of a requirement.
type Criterion struct {
	bun.BaseModel     `bun:"table:criteria,alias:k" json:"-"`
	ID                int64      `bun:",pk,autoincrement" json:"id"`
	ProjectID         int64      `json:"-"`
	RequirementID     int64      `json:"requirement_id"`
	Position          int        `json:"-"`
	Code              string     `json:"code" doc:"What a case's covers names, such as AUTH-1.1."`
	Priority          string     `json:"priority" enum:"P0,P1,P2,P3"`
	PriorityCorrected bool       `json:"priority_corrected"`
	Security          bool       `json:"security"`
	SecurityCorrected bool       `json:"security_corrected"`
	ChangedAt         *time.Time `json:"changed_at,omitempty" doc:"When an import last changed what it says."`
	Title             string     `json:"title"`
	Text              string     `json:"text"`
	Parts             string     `json:"-"` // JSON
	Place             lang.Text  `json:"place"`
	Cases             int        `bun:",scanonly" json:"cases" doc:"How many cases cover it in their latest version."`
	ApprovedCases     int        `bun:",scanonly" json:"approved_cases" doc:"How many do in their approved version."`
	ReviewCases       int        `bun:",scanonly" json:"review_cases" required:"false" doc:"How many of those were approved before it last changed."`
}

// coveringCases is the cases that cover criterion k, in the version that follows.
const coveringCases = `FROM case_labels AS l CROSS JOIN cases AS c
	WHERE l.project_id = k.project_id AND l.kind = 'covers' AND l.value = k.code AND c.id = l.case_id AND c.status <> 'archived' AND l.version = `

// RequirementFilter picks requirements. What is empty picks all.
type RequirementFilter struct {
	Search   string `query:"search" json:"search,omitempty" doc:"Part of an ID, the title or a criterion."`
	Status   string `query:"status" json:"status,omitempty" enum:"draft,approved,archived,all" doc:"By default, all but the archived."`
	Module   string `query:"module" json:"module,omitempty"`
	Priority string `query:"priority" json:"priority,omitempty" enum:"P0,P1,P2,P3"`
	Document int64  `query:"document" json:"document,omitempty"`
}

func (f RequirementFilter) narrow(query *bun.SelectQuery, projectID int64) *bun.SelectQuery {
	query = query.Where("project_id = ?", projectID).Apply(containing("search", strings.ToLower(f.Search))).
		Apply(equalling("module", f.Module)).Apply(equalling("priority", f.Priority))
	if f.Status == "" {
		query = query.Where("status <> ?", Archived)
	} else if f.Status != AnyStatus {
		query = query.Where("status = ?", f.Status)
	}
	if f.Document != 0 {
		query = query.Where("document_id = ?", f.Document)
	}
	return query
}

const requirementOrder = "document_id, position"

// RequirementPage is a part of a list of requirements.
type RequirementPage struct {
	Items    []*Requirement `json:"items"`
	Total    int            `json:"total"`
	Revision int64          `json:"revision" doc:"Changes when a requirement of the whole list is changed, joins or leaves. An approval by filter names it."`
}

// Requirements lists requirements in their documents' order, each with its criteria.
func (r Reader) Requirements(ctx context.Context, projectID int64, filter RequirementFilter, paging Paging) (page RequirementPage, err error) {
	// The revision is read first, so that it is never newer than the rows.
	totals := r.db.NewSelect().Table("requirements").ColumnExpr("COUNT(*), " + revisionOf("requirements"))
	if err := filter.narrow(totals, projectID).Scan(ctx, &page.Total, &page.Revision); err != nil {
		return page, err
	}
	page.Items = []*Requirement{}
	query := filter.narrow(r.db.NewSelect().Model(&page.Items), projectID).ExcludeColumn("search").OrderExpr(requirementOrder)
	if err := query.Offset(int64(paging.Offset)).Limit(int64(paging.Limit)).Scan(ctx); err != nil {
		return page, err
	}
	return page, r.addCriteria(ctx, page.Items)
}

// AllRequirements is a whole list. IDs, if there are any, narrow it further.
func (r Reader) AllRequirements(ctx context.Context, projectID int64, filter RequirementFilter, ids ...int64) (all []*Requirement, err error) {
	query := filter.narrow(r.db.NewSelect().Model(&all), projectID).OrderExpr(requirementOrder)
	if len(ids) > 0 {
		query = query.Where("id IN (?)", bun.List(ids))
	}
	if err := query.Scan(ctx); err != nil {
		return nil, err
	}
	return all, r.addCriteria(ctx, all)
}

// Requirement reads one requirement.
func (r Reader) Requirement(ctx context.Context, projectID, id int64) (*Requirement, error) {
	found, err := one[Requirement](ctx, r, "project_id = ? AND id = ?", projectID, id)
	if err != nil {
		return nil, err
	}
	return &found, r.addCriteria(ctx, []*Requirement{&found})
}

func (r Reader) addCriteria(ctx context.Context, all []*Requirement) error {
	for requirements := range slices.Chunk(all, rowsAtOnce) {
		var ids []int64
		byID := map[int64]*Requirement{}
		for _, req := range requirements {
			ids, byID[req.ID], req.Criteria = append(ids, req.ID), req, []*Criterion{}
		}
		var criteria []*Criterion
		err := r.db.NewSelect().Model(&criteria).ColumnExpr("k.*").
			ColumnExpr("(SELECT COUNT(*) "+coveringCases+"c.version) AS cases").
			ColumnExpr("(SELECT COUNT(*) "+coveringCases+"c.approved_version) AS approved_cases").
			ColumnExpr("(SELECT COUNT(*) FROM "+awaitingReview+") AS review_cases").
			Where("requirement_id IN (?)", bun.List(ids)).Order("requirement_id", "position").Scan(ctx)
		if err != nil {
			return err
		}
		for _, criterion := range criteria {
			req := byID[criterion.RequirementID]
			req.Criteria = append(req.Criteria, criterion)
		}
	}
	return nil
}

// Criterion reads one criterion, without its counts.
func (r Reader) Criterion(ctx context.Context, projectID, id int64) (Criterion, error) {
	return one[Criterion](ctx, r, "project_id = ? AND id = ?", projectID, id)
}

// Modules counts the requirements of each module.
func (r Reader) Modules(ctx context.Context, projectID int64) ([]Tally, error) {
	return r.tally(ctx, `SELECT module AS value, COUNT(*) AS count FROM requirements
		WHERE project_id = ? AND module <> '' AND status <> 'archived' GROUP BY module ORDER BY module`, projectID)
}

// CodesBeside maps the IDs of requirements and criteria to the names of their documents, but for those of one document.
func (r Reader) CodesBeside(ctx context.Context, projectID, documentID int64) (map[string]string, error) {
	var rows []struct{ Code, Name string }
	const from = ` requirements AS r JOIN documents AS d ON d.id = r.document_id WHERE d.project_id = ?0 AND d.id <> ?1`
	err := r.db.NewRaw(`SELECT r.code, d.name FROM`+from+` UNION ALL SELECT k.code, d.name FROM criteria AS k,`+from+` AND r.id = k.requirement_id`,
		projectID, documentID).Scan(ctx, &rows)
	codes := make(map[string]string, len(rows))
	for _, row := range rows {
		codes[row.Code] = row.Name
	}
	return codes, err
}

// ReplaceRequirements makes these the requirements and criteria of a document. Those that have an ID keep it.
func (t *Tx) ReplaceRequirements(ctx context.Context, document *Document, all []*Requirement) error {
	if err := t.RememberCriteria(ctx, document); err != nil {
		return err
	}
	// Rows may trade their codes, which are unique, so all are taken out first.
	_, err := t.db.NewDelete().Table("requirements").Where("project_id = ? AND document_id = ?", document.ProjectID, document.ID).Exec(ctx)
	if err != nil {
		return err
	}
	for i, req := range all {
		words := []string{req.Code, req.Title, req.Module, req.Story}
		for _, criterion := range req.Criteria {
			words = append(words, criterion.Code, criterion.Title, criterion.Text)
		}
		req.ProjectID, req.DocumentID, req.Position, req.Search = document.ProjectID, document.ID, i, strings.ToLower(strings.Join(words, "\n"))
	}
	if err := insertKeepingIDs(ctx, t, all, func(req *Requirement) int64 { return req.ID }); err != nil {
		return err
	}
	var criteria []*Criterion
	for _, req := range all {
		for i, criterion := range req.Criteria {
			criterion.ProjectID, criterion.RequirementID, criterion.Position = req.ProjectID, req.ID, i
		}
		criteria = append(criteria, req.Criteria...)
	}
	if err := insertKeepingIDs(ctx, t, criteria, func(criterion *Criterion) int64 { return criterion.ID }); err != nil {
		return err
	}
	return t.markInheritedCodes(ctx, document)
}

// insertKeepingIDs parts the rows, since one statement either gives every ID or none.
func insertKeepingIDs[T any](ctx context.Context, t *Tx, rows []*T, id func(*T) int64) error {
	known := slices.DeleteFunc(slices.Clone(rows), func(row *T) bool { return id(row) == 0 })
	if err := insertRows(ctx, t, known); err != nil {
		return err
	}
	return insertRows(ctx, t, slices.DeleteFunc(slices.Clone(rows), func(row *T) bool { return id(row) != 0 }))
}

// MarkRequirement stores a requirement's status and priority, unless an import has changed it.
func (t *Tx) MarkRequirement(ctx context.Context, req *Requirement) error {
	update := t.db.NewUpdate().Model(req).Column("status", "reopened", "approved_by", "approved_at", "priority", "priority_corrected").WherePK()
	return changed(ErrStale)(update.Where("project_id = ? AND version = ?", req.ProjectID, req.Version).Exec(ctx))
}

// MarkCriterion stores a criterion's priority and security mark.
func (t *Tx) MarkCriterion(ctx context.Context, criterion *Criterion) error {
	update := t.db.NewUpdate().Model(criterion).Column("priority", "priority_corrected", "security", "security_corrected").WherePK()
	return changed(ErrStale)(update.Where("project_id = ?", criterion.ProjectID).Exec(ctx))
}
