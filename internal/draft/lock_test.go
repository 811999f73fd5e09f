package draft

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestALockedFolderIsRefusedUnderAnyName(t *testing.T) {
	dir, link := t.TempDir(), filepath.Join(t.TempDir(), "link")
	must(t, os.Symlink(dir, link))
	release, err := Lock(filepath.Join(dir, "new"))
	must(t, err)
	if _, err := Lock(filepath.Join(link, "new")); err == nil || !strings.Contains(err.Error(), "another sentinel generate") {
		t.Errorf("a second lock gave %v", err)
	}
	other, err := Lock(filepath.Join(dir, "other"))
	must(t, err)
	other()
	release()
	release, err = Lock(filepath.Join(link, "new"))
	must(t, err)
	release()
	expect(t, read(t, dir), contents{})
}
