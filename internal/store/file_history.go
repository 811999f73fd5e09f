package store

import (
	"context"
	"time"

	"github.com/uptrace/bun"
)

// FileVersion is one saved content of a file.
type FileVersion struct {
	ProjectID int64     `json:"-"`
	Path      string    `json:"path"`
	Version   int64     `json:"version"`
	Hash      string    `json:"-"`
	Size      int64     `json:"size"`
	CreatedAt time.Time `json:"created_at"`
	CreatedBy string    `json:"created_by"`
}

const atPath = "project_id = ? AND path = ?"

// KeepFile is Keep, and adds the version to the file's history.
func (t *Tx) KeepFile(ctx context.Context, by Actor, file *File) error {
	if file.ID == 0 { // an edit that began before a deletion must not fit the file that follows it
		last := t.db.NewSelect().Table("file_versions").ColumnExpr("COALESCE(MAX(version), 0)").Where(atPath, by.ProjectID, file.Path)
		if err := last.Scan(ctx, &file.Version); err != nil {
			return err
		}
	}
	if err := t.Keep(ctx, by, file); err != nil {
		return err
	}
	if err := t.markFootings(ctx, by.ProjectID, file.Path, file.Hash); err != nil {
		return err
	}
	return insertRows(ctx, t, []*FileVersion{{by.ProjectID, file.Path, file.Version, file.Hash, file.Size, file.UpdatedAt, by.Name}})
}

// DiscardFile is Discard, and lets go of the content of every version.
func (t *Tx) DiscardFile(ctx context.Context, file *File) error {
	if err := t.Discard(ctx, file); err != nil {
		return err
	}
	if err := t.markFootings(ctx, file.ProjectID, file.Path, ""); err != nil {
		return err
	}
	_, err := t.db.NewUpdate().Table("file_versions").Set("hash = ''").Where(atPath, file.ProjectID, file.Path).Exec(ctx)
	return err
}

// FileHistory lists a file's versions, newest first.
func (r Reader) FileHistory(ctx context.Context, projectID int64, path string, paging Paging) (Page[FileVersion], error) {
	page, err := pageOf[FileVersion](ctx, r, paging, func(query *bun.SelectQuery) *bun.SelectQuery {
		return query.Where(atPath+" AND hash <> ''", projectID, path).Order("version DESC")
	})
	if err == nil && page.Total == 0 {
		err = ErrNotFound
	}
	return page, err
}

// FileVersion reads one version of a file, or with 0 the latest.
func (r Reader) FileVersion(ctx context.Context, projectID int64, path string, version int64) (found FileVersion, err error) {
	query := r.db.NewSelect().Model(&found).Where(atPath+" AND hash <> ''", projectID, path)
	if version != 0 {
		query = query.Where("version = ?", version)
	}
	err = query.Order("version DESC").Limit(1).Scan(ctx)
	return found, err
}
