package store

import (
	"context"
	"slices"

	"github.com/uptrace/bun"
)

// ApprovedWithText lists the approved versions whose text has one of some hashes, by hash. Archived cases are left out.
func (r Reader) ApprovedWithText(ctx context.Context, projectID int64, hashes []string) (map[string][]CaseVersion, error) {
	found := map[string][]CaseVersion{}
	for part := range slices.Chunk(hashes, 10*rowsAtOnce) {
		var versions []CaseVersion
		err := approvedIn(r.db.NewSelect().Model(&versions), projectID).Column("v.case_id", "v.version", "v.path", "v.hash", "v.text").
			Where("v.hash IN (?)", bun.List(part)).Order("c.id").Scan(ctx)
		if err != nil {
			return nil, err
		}
		for _, version := range versions {
			found[version.Hash] = append(found[version.Hash], version)
		}
	}
	return found, nil
}

// ApprovedPaths lists the paths of the approved versions, by their names.
func (r Reader) ApprovedPaths(ctx context.Context, projectID int64) (map[string][]string, error) {
	var versions []CaseVersion
	err := approvedIn(r.db.NewSelect().Model(&versions), projectID).Column("v.name", "v.path").Scan(ctx)
	paths := map[string][]string{}
	for _, version := range versions {
		paths[version.Name] = append(paths[version.Name], version.Path)
	}
	return paths, err
}

func approvedIn(query *bun.SelectQuery, projectID int64) *bun.SelectQuery {
	return versionsIn(query, projectID).Where("v.version = c.approved_version AND c.status <> ?", Archived)
}

// ForgetSent drops what earlier runs left in a build for cases that were sent along, now that a run has decided them as stored ones.
// No later run would replace those results.
func (t *Tx) ForgetSent(ctx context.Context, run Run, keys []CaseKey) error {
	for part := range slices.Chunk(keys, rowsInStatement) {
		sent := make([]string, len(part))
		for i, key := range part {
			sent[i] = key.SentKey
		}
		_, err := t.db.NewDelete().Table("build_results").
			Where("build_id = ? AND case_id = 0 AND sent_key IN (?) AND run_id < ?", run.BuildID, bun.List(sent), run.ID).Exec(ctx)
		if err != nil {
			return err
		}
	}
	return nil
}
