package store

import (
	"context"
	"slices"
	"time"

	"github.com/uptrace/bun"
)

// The statuses of cases and requirements.
const (
	Draft    = "draft"
	Approved = "approved"
	Archived = "archived"
)

// rowsAtOnce keeps a statement about many rows small.
const rowsAtOnce = 200

// CaseFacts are what lists show of one version of a case.
type CaseFacts struct {
	Path      string   `json:"path" doc:"Its file. Cases that share one run in order."`
	Name      string   `json:"name"`
	Priority  string   `json:"priority" enum:"P0,P1,P2,P3"`
	Kind      string   `json:"kind" enum:"ui,api,manual"`
	Generated bool     `json:"generated"`
	Scenario  string   `json:"scenario"`
	Skip      string   `json:"skip"`
	Tags      []string `json:"tags"`
	Covers    []string `json:"covers"`
	Hash      string   `json:"-"` // of its text
}

// Case is a test case, with the facts of its latest version.
type Case struct {
	bun.BaseModel   `bun:"table:cases,alias:c" json:"-"`
	ID              int64  `bun:",pk,autoincrement" json:"id"`
	ProjectID       int64  `json:"-"`
	Status          string `json:"status" enum:"draft,approved,archived" doc:"Of the latest version."`
	Version         int64  `json:"version"`
	ApprovedVersion int64  `json:"approved_version" doc:"What a run of approved cases runs; 0 if none."`
	Position        int64  `json:"-"`
	CaseFacts
	UpdatedAt  time.Time          `json:"updated_at"`
	UpdatedBy  string             `json:"updated_by"`
	LastResult *LastResult        `bun:"-" json:"last_result,omitempty"`
	Proof      *ProofMark         `bun:"-" json:"proof,omitempty" doc:"Of its latest version, or else of its approved one, or else one that has lapsed."`
	Review     []ChangedCriterion `bun:"-" json:"review,omitempty" doc:"The criteria that have changed since its approved version was approved."`

	Origin        string `bun:",nullzero" json:"-"` // what it was generated from
	OriginHash    string `json:"-"`                 // of the generator's latest draft; empty once that no longer gives it
	OriginVersion int64  `json:"-"`                 // the version that the generator wrote
}

// CaseVersion is one saved text of a case. Only its approval ever changes.
type CaseVersion struct {
	bun.BaseModel `bun:"table:case_versions,alias:v" json:"-"`
	CaseID        int64 `bun:",pk" json:"case_id"`
	Version       int64 `bun:",pk" json:"version"`
	CaseFacts
	CreatedAt  time.Time  `json:"created_at"`
	CreatedBy  string     `json:"created_by"`
	ApprovedAt *time.Time `json:"approved_at,omitempty"`
	ApprovedBy string     `json:"approved_by,omitempty"`
	Text       string     `json:"text,omitempty" doc:"Left out of lists."`
}

type caseLabel struct {
	ProjectID       int64
	Kind, Value     string
	CaseID, Version int64
}

// SeenVersion names a case or a requirement as someone saw it.
type SeenVersion struct {
	ID      int64 `json:"id"`
	Version int64 `json:"version"`
}

// Case reads one case.
func (r Reader) Case(ctx context.Context, projectID, id int64) (Case, error) {
	found, err := one[Case](ctx, r, "project_id = ? AND id = ?", projectID, id)
	if err != nil {
		return found, err
	}
	cases := []Case{found}
	err = r.addFindings(ctx, projectID, cases)
	return cases[0], err
}

// CaseHistory lists a case's versions without their text, newest first.
func (r Reader) CaseHistory(ctx context.Context, projectID, id int64, paging Paging) (Page[CaseVersion], error) {
	page, err := pageOf[CaseVersion](ctx, r, paging, func(query *bun.SelectQuery) *bun.SelectQuery {
		return versionsIn(query, projectID).ExcludeColumn("text").Where("c.id = ?", id).Order("v.version DESC")
	})
	if err == nil && page.Total == 0 {
		err = ErrNotFound
	}
	return page, err
}

func versionsIn(query *bun.SelectQuery, projectID int64) *bun.SelectQuery {
	return query.Join("JOIN cases AS c ON c.id = v.case_id").Where("c.project_id = ?", projectID)
}

// CaseVersion reads one version.
func (r Reader) CaseVersion(ctx context.Context, projectID, id, version int64) (found CaseVersion, err error) {
	err = versionsIn(r.db.NewSelect().Model(&found), projectID).Where("c.id = ? AND v.version = ?", id, version).Scan(ctx)
	return found, err
}

// CaseTexts reads the versions that a bundle or an export has picked within one project.
func (r Reader) CaseTexts(ctx context.Context, wanted []SeenVersion) (map[SeenVersion]CaseVersion, error) {
	texts, byVersion := make(map[SeenVersion]CaseVersion, len(wanted)), map[int64][]int64{}
	for _, seen := range wanted {
		byVersion[seen.Version] = append(byVersion[seen.Version], seen.ID)
	}
	for version, all := range byVersion {
		for ids := range slices.Chunk(all, rowsAtOnce) {
			var rows []CaseVersion
			query := r.db.NewSelect().Model(&rows).Column("case_id", "path", "text").Where("version = ? AND case_id IN (?)", version, bun.List(ids))
			if err := query.Scan(ctx); err != nil {
				return nil, err
			}
			for _, row := range rows {
				texts[SeenVersion{row.CaseID, version}] = row
			}
		}
	}
	for _, seen := range wanted {
		if _, found := texts[seen]; !found {
			return nil, ErrNotFound
		}
	}
	return texts, nil
}

// CaseEdit is a new version for a case, which is itself new if it has no ID.
type CaseEdit struct {
	Case  *Case
	Facts CaseFacts
	Text  string
}

// SaveCases adds a draft version to each case, and brings the Case up to date. One whose Version is not the latest is ErrStale.
func (t *Tx) SaveCases(ctx context.Context, by Actor, all []CaseEdit) error {
	now := time.Now()
	for edits := range slices.Chunk(all, rowsAtOnce) {
		var added []*Case
		for _, edit := range edits {
			c := edit.Case
			c.ProjectID, c.CaseFacts, c.UpdatedAt, c.UpdatedBy, c.Status = by.ProjectID, edit.Facts, now, by.Name, Draft
			if c.Version++; c.ID == 0 {
				added = append(added, c)
				continue
			}
			update := t.db.NewUpdate().Model(c).ExcludeColumn("approved_version").WherePK()
			if err := changed(ErrStale)(update.Where("project_id = ? AND version = ?", by.ProjectID, c.Version-1).Exec(ctx)); err != nil {
				return err
			}
		}
		if err := insertRows(ctx, t, added); err != nil {
			return err
		}
		if err := t.addVersions(ctx, edits); err != nil {
			return err
		}
	}
	return nil
}

func (t *Tx) addVersions(ctx context.Context, edits []CaseEdit) error {
	var versions []*CaseVersion
	var labels []*caseLabel
	for _, edit := range edits {
		c := edit.Case
		versions = append(versions, &CaseVersion{
			CaseID: c.ID, Version: c.Version, CaseFacts: edit.Facts, CreatedAt: c.UpdatedAt, CreatedBy: c.UpdatedBy, Text: edit.Text,
		})
		for kind, values := range map[string][]string{"tag": c.Tags, "covers": c.Covers} {
			for _, value := range values {
				labels = append(labels, &caseLabel{c.ProjectID, kind, value, c.ID, c.Version})
			}
		}
	}
	if err := insertRows(ctx, t, versions); err != nil {
		return err
	}
	return insertRows(ctx, t, labels)
}

func insertRows[T any](ctx context.Context, t *Tx, all []*T) error {
	for rows := range slices.Chunk(all, rowsAtOnce) {
		if _, err := t.db.NewInsert().Model(&rows).Exec(ctx); err != nil {
			return err
		}
	}
	return nil
}

// MarkCase stores a case's place in its file and what it was generated from.
func (t *Tx) MarkCase(ctx context.Context, c *Case) error {
	update := t.db.NewUpdate().Model(c).Column("position", "origin", "origin_hash", "origin_version").WherePK()
	return changed(ErrStale)(update.Where("project_id = ? AND version = ?", c.ProjectID, c.Version).Exec(ctx))
}

// SetCaseStatus approves the cases' latest versions, archives them, or with Draft restores them to what they were.
// A case whose Version is not the latest is ErrStale.
func (t *Tx) SetCaseStatus(ctx context.Context, by Actor, cases []*Case, status string) error {
	byVersion := map[int64][]int64{}
	for _, c := range cases {
		byVersion[c.Version] = append(byVersion[c.Version], c.ID)
	}
	for version, all := range byVersion {
		for ids := range slices.Chunk(all, rowsAtOnce) {
			if err := t.setStatusAt(ctx, by, ids, version, status); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *Tx) setStatusAt(ctx context.Context, by Actor, ids []int64, version int64, status string) error {
	// Adding nothing to the project's ID keeps the planner on the primary key.
	update := t.db.NewUpdate().Table("cases").Where("project_id + 0 = ? AND version = ? AND id IN (?)", by.ProjectID, version, bun.List(ids))
	switch status {
	case Approved:
		update = update.Set("status = ?, approved_version = version", status)
	case Draft:
		update = update.Set("status = CASE WHEN approved_version = version THEN ? ELSE ? END", Approved, Draft)
	default:
		update = update.Set("status = ?", status)
	}
	result, err := update.Exec(ctx)
	if err != nil {
		return err
	}
	if rows, _ := result.RowsAffected(); rows != int64(len(ids)) {
		return ErrStale
	}
	if status == Approved {
		return t.stampApproval(ctx, by, ids, version)
	}
	return nil
}
