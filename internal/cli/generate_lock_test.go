package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestALockedFolderIsRefusedUnderAnyName(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	dir, link := t.TempDir(), filepath.Join(t.TempDir(), "link")
	must(os.Symlink(dir, link))
	release, err := lockDrafts(filepath.Join(dir, "new"))
	must(err)
	if _, err := lockDrafts(filepath.Join(link, "new")); err == nil || !strings.Contains(err.Error(), "another sentinel generate") {
		t.Errorf("a second lock gave %v", err)
	}
	other, err := lockDrafts(filepath.Join(dir, "other"))
	must(err)
	other()
	release()
	release, err = lockDrafts(filepath.Join(link, "new"))
	must(err)
	release()
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("locking left %v", left)
	}
}
