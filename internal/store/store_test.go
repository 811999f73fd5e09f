package store

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/uptrace/bun/dialect/pgdialect"
)

// newStore is an empty SQLite database, or a schema of its own in the PostgreSQL database at SENTINEL_TEST_POSTGRES.
func newStore(t *testing.T) *Store {
	t.Helper()
	if url := os.Getenv("SENTINEL_TEST_POSTGRES"); url != "" {
		return newPostgresStore(t, url)
	}
	s, err := OpenSQLite(t.Context(), filepath.Join(t.TempDir(), "a #1?.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func newPostgresStore(t *testing.T, url string) *Store {
	t.Helper()
	config, err := pgx.ParseConfig(url)
	if err != nil {
		t.Fatal(err)
	}
	schema := pgx.Identifier{"test_" + rand.Text()}.Sanitize()
	config.RuntimeParams["search_path"] = schema
	db := stdlib.OpenDB(*config)
	if _, err := db.ExecContext(t.Context(), "CREATE SCHEMA "+schema); err != nil {
		t.Fatal(err)
	}
	s, err := open(t.Context(), db, db, pgdialect.New())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_, _ = db.Exec("DROP SCHEMA " + schema + " CASCADE")
		_ = s.Close()
	})
	return s
}

func TestAFailedWriteLeavesNothing(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	add := func(names ...string) error {
		return s.Write(ctx, func(tx *Tx) (err error) {
			for _, name := range names {
				err = errors.Join(tx.Audit(ctx, Actor{Name: "someone"}, "project.add", name), tx.AddProject(ctx, &Project{Name: name}))
			}
			return err
		})
	}
	if err := add("shop"); err != nil {
		t.Fatal(err)
	}
	if err := add("blog", "shop"); !errors.Is(err, ErrTaken) {
		t.Errorf("got %v", err)
	}
	if log, err := s.AuditLog(ctx, 0, Paging{Limit: 10}); err != nil || log.Total != 1 || log.Items[0].Subject != "shop" {
		t.Errorf("got %+v, %v", log, err)
	}
	if _, err := s.Project(ctx, 2); !errors.Is(err, ErrNotFound) {
		t.Errorf("got %v", err)
	}
}
