package store

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"strings"

	"github.com/pressly/goose/v3"
	"github.com/uptrace/bun"
	"github.com/uptrace/bun/dialect"
)

// A released migration never changes: add another.
//
//go:embed migrations/*.sql
var migrationFiles embed.FS

// spellings give the few types that the two databases name differently.
var spellings = map[dialect.Name]struct {
	dialect goose.Dialect
	types   *strings.Replacer
}{
	dialect.SQLite: {goose.DialectSQLite3, strings.NewReplacer(
		"$ID", "INTEGER PRIMARY KEY AUTOINCREMENT", "$BYTES", "BLOB", "$TIME", "TIMESTAMP", "$CLUSTERED", "WITHOUT ROWID")},
	dialect.PG: {goose.DialectPostgres, strings.NewReplacer("$ID", "BIGSERIAL PRIMARY KEY", "$BYTES", "BYTEA", "$TIME", "TIMESTAMPTZ", "$CLUSTERED", "")},
}

func migrate(ctx context.Context, db *bun.DB) error {
	spelling := spellings[db.Dialect().Name()]
	files, err := migrationFiles.ReadDir("migrations")
	if err != nil {
		return err
	}
	migrations := make([]*goose.Migration, len(files))
	for i, file := range files {
		migrations[i] = goose.NewGoMigration(int64(i+1), &goose.GoFunc{RunTx: func(ctx context.Context, tx *sql.Tx) error {
			statements, err := migrationFiles.ReadFile("migrations/" + file.Name())
			if err == nil {
				_, err = tx.ExecContext(ctx, spelling.types.Replace(string(statements)))
			}
			return err
		}}, nil)
	}
	provider, err := goose.NewProvider(spelling.dialect, db.DB, nil, goose.WithGoMigrations(migrations...), goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	stored, known, err := provider.GetVersions(ctx)
	if err == nil && stored > known {
		return fmt.Errorf("it has version %d, which needs a newer Sentinel than this one (version %d)", stored, known)
	}
	if err == nil {
		_, err = provider.Up(ctx)
	}
	return err
}
