package store

import (
	"context"
	"maps"
	"slices"
	"time"

	"sentinel/internal/datastore"
)

type testValue struct {
	EnvironmentID int64
	Name          string
	LearnedFrom   string
	Value         string // JSON
	UpdatedAt     time.Time
	ExpiresAt     time.Time `bun:",nullzero"`
	Environment   string    `bun:",scanonly"`
}

// TestData lists by name those of an environment's entries that have not expired. Each carries the environment's name.
func (r Reader) TestData(ctx context.Context, environmentID int64) ([]datastore.Entry, error) {
	var rows []testValue
	err := r.db.NewSelect().Model(&rows).ColumnExpr("?TableColumns, environments.name AS environment").
		Join("JOIN environments ON environments.id = environment_id").
		Where("environment_id = ? AND (expires_at IS NULL OR expires_at > ?)", environmentID, time.Now()).
		OrderExpr("?TableAlias.name, learned_from").Scan(ctx)
	entries := make([]datastore.Entry, len(rows))
	for i, row := range rows {
		entries[i] = datastore.Entry{
			Environment: row.Environment, Name: row.Name, Value: []byte(row.Value),
			LearnedFrom: row.LearnedFrom, UpdatedAt: row.UpdatedAt, ExpiresAt: row.ExpiresAt,
		}
	}
	return entries, err
}

// UpdateTestData replaces an environment's entries with what change makes of them. A deleted environment is ErrNotFound.
func (t *Tx) UpdateTestData(ctx context.Context, environmentID int64, change func([]datastore.Entry) []datastore.Entry) error {
	// Locks the environment's row, since runs that end together share its data.
	if err := changed(ErrNotFound)(t.db.ExecContext(ctx, "UPDATE environments SET version = version WHERE id = ?", environmentID)); err != nil {
		return err
	}
	entries, err := t.TestData(ctx, environmentID)
	if err != nil {
		return err
	}
	// A run that began before the environment was renamed adds its entry beside the old one. The later wins.
	latest := map[[2]string]testValue{}
	for _, entry := range change(entries) {
		latest[[2]string{datastore.Key(entry.Name), entry.LearnedFrom}] = testValue{
			EnvironmentID: environmentID, Name: entry.Name, Value: string(entry.Value),
			LearnedFrom: entry.LearnedFrom, UpdatedAt: entry.UpdatedAt, ExpiresAt: entry.ExpiresAt,
		}
	}
	_, err = t.db.NewDelete().Model((*testValue)(nil)).Where("environment_id = ?", environmentID).Exec(ctx)
	if rows := slices.Collect(maps.Values(latest)); err == nil && len(rows) > 0 {
		_, err = t.db.NewInsert().Model(&rows).Exec(ctx)
	}
	return err
}
