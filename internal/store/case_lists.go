package store

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/uptrace/bun"
)

// CaseFilter picks cases. What is empty picks all.
type CaseFilter struct {
	Search    string `query:"search" json:"search,omitempty" doc:"Part of the name, the path, a tag or a covered ID."`
	Status    string `query:"status" json:"status,omitempty" enum:"draft,approved,archived,all" doc:"By default, all but the archived."`
	Priority  string `query:"priority" json:"priority,omitempty" enum:"P0,P1,P2,P3"`
	Tag       string `query:"tag" json:"tag,omitempty"`
	Kind      string `query:"kind" json:"kind,omitempty" enum:"ui,api,manual"`
	Folder    string `query:"folder" json:"folder,omitempty" doc:"With the folders below it."`
	Covers    string `query:"covers" json:"covers,omitempty" doc:"The ID of a criterion or of a requirement."`
	Scenario  string `query:"scenario" json:"scenario,omitempty" doc:"For a contract's cases, the operation, as GET /pets."`
	Generated string `query:"generated" json:"generated,omitempty" enum:"true,false"`
	Review    bool   `query:"review" json:"review,omitempty" doc:"Only those that cover a criterion which has changed since they were approved."`
}

// AnyStatus is the filter's status that leaves no case out.
const AnyStatus = "all"

// narrow applies the filter to the facts in a table: c for the latest version's, v for a joined one's.
func (f CaseFilter) narrow(query *bun.SelectQuery, projectID int64, facts string) *bun.SelectQuery {
	query = query.Where("c.project_id = ?", projectID)
	switch {
	case f.Status == "":
		query = query.Where("c.status <> ?", Archived)
	case f.Status != AnyStatus:
		query = query.Where("c.status = ?", f.Status)
	}
	query = query.Apply(equalling(facts+".priority", f.Priority)).Apply(equalling(facts+".kind", f.Kind)).Apply(equalling(facts+".scenario", f.Scenario))
	if f.Generated != "" {
		query = query.Where(facts+".generated = ?", f.Generated == "true")
	}
	if f.Review {
		query = query.Where("c.id IN "+casesToReview, projectID)
	}
	if folder := strings.Trim(f.Folder, "/") + "/"; folder != "/" {
		query = query.Where("SUBSTR("+facts+".path, 1, ?) = ?", utf8.RuneCountInString(folder), folder)
	}
	labelled := "(c.id, " + facts + ".version) IN (SELECT case_id, version FROM case_labels WHERE project_id = ?0 AND "
	if f.Tag != "" {
		query = query.Where(labelled+"kind = 'tag' AND value = ?1)", projectID, f.Tag)
	}
	if f.Covers != "" {
		query = query.Where(labelled+`kind = 'covers' AND value IN (SELECT ?1 UNION
			SELECT k.code FROM criteria AS k JOIN requirements AS r ON r.id = k.requirement_id WHERE r.project_id = ?0 AND r.code = ?1))`, projectID, f.Covers)
	}
	if f.Search != "" {
		pattern := "%" + strings.NewReplacer(`!`, `!!`, `%`, `!%`, `_`, `!_`).Replace(f.Search) + "%"
		query = query.Where("LOWER(?0.name || ' ' || ?0.path || ?0.tags || ?0.covers) LIKE LOWER(?1) ESCAPE '!'", bun.Safe(facts), pattern)
	}
	return query
}

// equalling narrows a query to rows whose column is the text. Empty text narrows nothing.
func equalling(column, text string) func(*bun.SelectQuery) *bun.SelectQuery {
	return func(query *bun.SelectQuery) *bun.SelectQuery {
		if text == "" {
			return query
		}
		return query.Where("? = ?", bun.Ident(column), text)
	}
}

const caseOrder = "c.path, c.position, c.id"

// CasePage is a part of a list of cases.
type CasePage struct {
	Items    []Case `json:"items"`
	Total    int    `json:"total"`
	Revision int64  `json:"revision" doc:"Changes when a case of the whole list is edited, joins or leaves. An approval by filter names it."`
}

// Cases lists cases by path.
func (r Reader) Cases(ctx context.Context, projectID int64, filter CaseFilter, paging Paging) (page CasePage, err error) {
	// The revision is read first, so that it is never newer than the rows.
	totals := r.db.NewSelect().TableExpr("cases AS c").ColumnExpr("COUNT(*), " + revisionOf("c"))
	page.Items = []Case{}
	if err := filter.narrow(totals, projectID, "c").Scan(ctx, &page.Total, &page.Revision); err != nil || page.Total <= paging.Offset {
		return page, err
	}
	query := filter.narrow(r.db.NewSelect().Model(&page.Items), projectID, "c").OrderExpr(caseOrder)
	if err := query.Offset(int64(paging.Offset)).Limit(int64(min(paging.Limit, page.Total-paging.Offset))).Scan(ctx); err != nil {
		return page, err
	}
	return page, r.addFindings(ctx, projectID, page.Items)
}

// AllCases is a whole list, without findings. IDs, if there are any, narrow it further.
func (r Reader) AllCases(ctx context.Context, projectID int64, filter CaseFilter, ids ...int64) (cases []*Case, err error) {
	err = filter.narrow(r.db.NewSelect().Model(&cases), projectID, "c").Apply(amongCases(ids)).OrderExpr(caseOrder).Scan(ctx)
	return cases, err
}

func amongCases(ids []int64) func(*bun.SelectQuery) *bun.SelectQuery {
	return func(query *bun.SelectQuery) *bun.SelectQuery {
		if len(ids) == 0 {
			return query
		}
		return query.Where("c.id IN (?)", bun.List(ids))
	}
}

// CasesToRun lists the approved or else the latest versions. The filter looks at the version that would run, not at a later draft.
func (r Reader) CasesToRun(ctx context.Context, projectID int64, filter CaseFilter, ids []int64, latest bool) (cases []BundleCase, err error) {
	version := "c.approved_version"
	if latest {
		version = "c.version"
	} else if filter.Status == Approved { // a later draft does not take a case out of the approved ones
		filter.Status = ""
	}
	query := r.db.NewSelect().TableExpr("cases AS c").Join("JOIN case_versions AS v ON v.case_id = c.id AND v.version = "+version).
		ColumnExpr("c.id, v.version, v.path, v.version = c.approved_version AS approved").Where("c.status <> ?", Archived)
	err = filter.narrow(query, projectID, "v").Apply(amongCases(ids)).OrderExpr("v.path, c.position, c.id").Scan(ctx, &cases)
	return cases, err
}

// CasePaths lists the paths of the latest and the approved versions, but for those of one case.
func (r Reader) CasePaths(ctx context.Context, projectID, except int64) (paths []string, err error) {
	err = r.db.NewRaw(`SELECT DISTINCT path FROM cases WHERE project_id = ?0 AND id <> ?1 UNION ALL
		SELECT v.path FROM cases AS c JOIN case_versions AS v ON v.case_id = c.id AND v.version = c.approved_version
		WHERE c.project_id = ?0 AND c.approved_version NOT IN (0, c.version)`, projectID, except).Scan(ctx, &paths)
	return paths, err
}

// addFindings gives cases their last results, their proofs and what they need review for.
func (r Reader) addFindings(ctx context.Context, projectID int64, cases []Case) error {
	var ids []int64
	byID := map[int64]*Case{}
	for i, c := range cases {
		ids, byID[c.ID] = append(ids, c.ID), &cases[i]
	}
	if len(ids) == 0 {
		return nil
	}
	var results []*LastResult
	query := r.db.NewSelect().Model(&results).ColumnExpr("?TableColumns, footing IN " + staleFootings + " AS stale")
	if err := query.Where("case_id IN (?)", bun.List(ids)).Scan(ctx); err != nil {
		return err
	}
	for _, result := range results {
		byID[result.CaseID].LastResult = result
	}
	marks, err := r.proofMarks(ctx, projectID, ids)
	if err != nil {
		return err
	}
	for _, mark := range slices.Backward(marks) {
		byID[mark.CaseID].Proof = mark
	}
	changed, err := r.ChangedCriteria(ctx, projectID, ids...)
	for _, criterion := range changed {
		byID[criterion.CaseID].Review = append(byID[criterion.CaseID].Review, criterion)
	}
	return err
}

// Tally is how many things share a value.
type Tally struct {
	Value string `json:"value"`
	Count int    `json:"count"`
}

// CaseTags counts the tags of the cases that are not archived.
func (r Reader) CaseTags(ctx context.Context, projectID int64) ([]Tally, error) {
	// Many cases share their whole list of tags, so this reads far less than a count of labels would.
	lists, err := r.CasesBy(ctx, projectID, CaseFilter{}, "tags")
	if err != nil {
		return nil, err
	}
	counts := map[string]int{}
	for _, list := range lists {
		var tags []string
		if err := json.Unmarshal([]byte(list.Value), &tags); err != nil {
			return nil, err
		}
		for _, tag := range tags {
			counts[tag] += list.Count
		}
	}
	tallies := []Tally{}
	for _, tag := range slices.Sorted(maps.Keys(counts)) {
		tallies = append(tallies, Tally{tag, counts[tag]})
	}
	return tallies, nil
}

// CasesBy counts the cases that a filter picks by one of their columns.
func (r Reader) CasesBy(ctx context.Context, projectID int64, filter CaseFilter, column string) ([]Tally, error) {
	query := r.db.NewSelect().TableExpr("cases AS c").ColumnExpr("? AS value, COUNT(*) AS count", bun.Ident(column)).Group(column)
	return r.tally(ctx, "?", filter.narrow(query, projectID, "c"))
}

func (r Reader) tally(ctx context.Context, query string, args ...any) ([]Tally, error) {
	tallies := []Tally{}
	err := r.db.NewRaw(query, args...).Scan(ctx, &tallies)
	return tallies, err
}

// LibrarySummary counts what a project has. Archived things count only as such.
type LibrarySummary struct {
	Documents            int `json:"documents"`
	Requirements         int `json:"requirements"`
	RequirementsApproved int `json:"requirements_approved"`
	Criteria             int `json:"criteria"`
	CriteriaCovered      int `json:"criteria_covered" doc:"Those that an approved version of a case covers."`
	Cases                int `json:"cases"`
	CasesDraft           int `json:"cases_draft" doc:"Those whose latest version awaits approval."`
	CasesApproved        int `json:"cases_approved" doc:"Those that have an approved version."`
	CasesArchived        int `json:"cases_archived"`
	CasesUI              int `bun:"cases_ui" json:"cases_ui"`
	CasesAPI             int `bun:"cases_api" json:"cases_api"`
	CasesManual          int `json:"cases_manual"`
	Files                int `json:"files"`
	Contracts            int `json:"contracts"`
}

// LibrarySummary counts what a project has.
func (r Reader) LibrarySummary(ctx context.Context, projectID int64) (summary LibrarySummary, err error) {
	const criteria = `FROM criteria AS k JOIN requirements AS r ON r.id = k.requirement_id WHERE k.project_id = ?0 AND r.status <> 'archived'`
	err = r.db.NewRaw(`SELECT
		(SELECT COUNT(*) FROM documents WHERE project_id = ?0) AS documents,
		(SELECT COUNT(*) FROM files WHERE project_id = ?0) AS files,
		(SELECT COUNT(*) FROM contracts WHERE project_id = ?0) AS contracts,
		(SELECT COUNT(*) FROM requirements WHERE project_id = ?0 AND status <> 'archived') AS requirements,
		(SELECT COUNT(*) FROM requirements WHERE project_id = ?0 AND status = 'approved') AS requirements_approved,
		(SELECT COUNT(*) `+criteria+`) AS criteria,
		(SELECT COUNT(*) `+criteria+` AND EXISTS (SELECT 1 `+coveringCases+`c.approved_version)) AS criteria_covered,
		(SELECT COUNT(*) FROM cases WHERE project_id = ?0 AND status = 'archived') AS cases_archived,
		COUNT(*) AS cases, COUNT(*) FILTER (WHERE status = 'draft') AS cases_draft, COUNT(*) FILTER (WHERE approved_version > 0) AS cases_approved,
		COUNT(*) FILTER (WHERE kind = 'ui') AS cases_ui, COUNT(*) FILTER (WHERE kind = 'api') AS cases_api,
		COUNT(*) FILTER (WHERE kind = 'manual') AS cases_manual
		FROM cases WHERE project_id = ?0 AND status <> 'archived'`, projectID).Scan(ctx, &summary)
	return summary, err
}
