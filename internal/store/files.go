package store

import (
	"context"
	"time"

	"github.com/uptrace/bun"

	"sentinel/internal/lang"
)

// Kept is what a file, a document and a contract have in common.
type Kept struct {
	ID        int64     `bun:",pk,autoincrement" json:"id"`
	ProjectID int64     `json:"-"`
	Hash      string    `json:"-"` // its content's blob
	Version   int64     `json:"version" doc:"Grows with each change; a change must name the one that it starts from."`
	UpdatedAt time.Time `json:"updated_at"`
	UpdatedBy string    `json:"updated_by"`
}

func (k *Kept) kept() *Kept { return k }

// Keepable is a *File, a *Document or a *Contract.
type Keepable interface{ kept() *Kept }

// File is a flow, a data file, a schema or something to upload.
type File struct {
	Kept
	Path       string `json:"path"`
	Kind       string `json:"kind" enum:"flow,data,schema,contract,other"`
	Size       int64  `json:"size"`
	OriginHash string `json:"-"` // of a generator's latest draft of it
}

// ReadWarning is something in a document that was repaired or left out.
type ReadWarning struct {
	Place   lang.Text `json:"place"`
	Message lang.Text `json:"message"`
}

// Document is an imported requirement document.
type Document struct {
	Kept
	Name         string        `json:"name"`
	Encoding     string        `json:"encoding"`
	ListingHash  string        `json:"-"` // the blob of what was read, which the next import starts from
	Requirements int           `json:"requirements"`
	Criteria     int           `json:"criteria"`
	Warnings     []ReadWarning `json:"warnings"`
}

// Contract is an imported OpenAPI document.
type Contract struct {
	Kept
	Name           string        `json:"name" doc:"Of the file that was imported."`
	Folder         string        `json:"folder" doc:"Cases in it or below it are checked against this contract."`
	Title          string        `json:"title"`
	APIVersion     string        `bun:"api_version" json:"api_version"`
	BasePath       string        `json:"base_path"`
	Language       string        `json:"language" enum:"en,zh" doc:"Of its cases' names."`
	Variants       *int          `json:"variants,omitempty"`
	Drafted        bool          `json:"drafted" doc:"Whether its cases have been generated."`
	Operations     int           `json:"operations"`
	Cases          int           `json:"cases" doc:"How many cases it gives."`
	OperationsHash string        `json:"-"`
	Warnings       []ReadWarning `json:"warnings"`
}

// Keep adds a row that has no ID, or replaces the version that the row names. Another version is ErrStale.
func (t *Tx) Keep(ctx context.Context, by Actor, row Keepable) error {
	k := row.kept()
	k.ProjectID, k.UpdatedAt, k.UpdatedBy = by.ProjectID, time.Now(), by.Name
	if k.Version++; k.ID == 0 {
		_, err := t.db.NewInsert().Model(row).Exec(ctx)
		return err
	}
	return changed(ErrStale)(t.db.NewUpdate().Model(row).WherePK().Where("project_id = ? AND version = ?", by.ProjectID, k.Version-1).Exec(ctx))
}

// Discard removes the version that a row names. Another version is ErrStale.
func (t *Tx) Discard(ctx context.Context, row Keepable) error {
	k := row.kept()
	return changed(ErrStale)(t.db.NewDelete().Model(row).WherePK().Where("project_id = ? AND version = ?", k.ProjectID, k.Version).Exec(ctx))
}

// FileFilter picks files. What is empty picks all.
type FileFilter struct {
	Search string `query:"search" doc:"Part of the path."`
	Kind   string `query:"kind" enum:"flow,data,schema,contract,other"`
}

// Files lists files by path. The zero Paging lists all, as it does for documents and contracts.
func (r Reader) Files(ctx context.Context, projectID int64, filter FileFilter, paging Paging) (Page[File], error) {
	return pageOf[File](ctx, r, paging, func(query *bun.SelectQuery) *bun.SelectQuery {
		return query.Where("project_id = ?", projectID).Apply(containing("path", filter.Search)).Apply(equalling("kind", filter.Kind)).Order("path")
	})
}

// File reads the file at a path.
func (r Reader) File(ctx context.Context, projectID int64, path string) (File, error) {
	return one[File](ctx, r, "project_id = ? AND path = ?", projectID, path)
}

// Documents lists requirement documents, oldest first.
func (r Reader) Documents(ctx context.Context, projectID int64, paging Paging) (Page[Document], error) {
	return pageOf[Document](ctx, r, paging, func(query *bun.SelectQuery) *bun.SelectQuery {
		return query.Where("project_id = ?", projectID).Order("id")
	})
}

// Document reads one requirement document.
func (r Reader) Document(ctx context.Context, projectID, id int64) (Document, error) {
	return one[Document](ctx, r, "project_id = ? AND id = ?", projectID, id)
}

// Contracts lists contracts, oldest first.
func (r Reader) Contracts(ctx context.Context, projectID int64, paging Paging) (Page[Contract], error) {
	return pageOf[Contract](ctx, r, paging, func(query *bun.SelectQuery) *bun.SelectQuery {
		return query.Where("project_id = ?", projectID).Order("id")
	})
}

// Contract reads one contract.
func (r Reader) Contract(ctx context.Context, projectID, id int64) (Contract, error) {
	return one[Contract](ctx, r, "project_id = ? AND id = ?", projectID, id)
}
