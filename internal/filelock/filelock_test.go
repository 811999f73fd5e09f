package filelock

import (
	"context"
	"testing"
	"time"
)

func TestAWaitThatIsGivenUpHoldsNothing(t *testing.T) {
	folder := Folder(t.TempDir())
	acquire := func(names ...string) func() {
		t.Helper()
		release, err := folder.Acquire(t.Context(), names)
		if err != nil {
			t.Fatal(err)
		}
		return release
	}
	release := acquire("z/../账号", "z/../账号")
	brief, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if _, err := folder.Acquire(brief, []string{"a", "z/../账号"}); err == nil {
		t.Fatal("a held lock was given out again")
	}
	acquire("a")()
	release()
	acquire("z/../账号")()
}
