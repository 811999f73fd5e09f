package store

import (
	"errors"
	"path/filepath"
	"testing"
)

func newStore(t *testing.T) *Store {
	t.Helper()
	s, err := OpenSQLite(t.Context(), filepath.Join(t.TempDir(), "a #1?.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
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
