package browser

import (
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// ownerFile is locked for as long as the run that owns a browser's folder lives.
const ownerFile = "owner"

// claimFolder marks a browser's folder as in use, and meanwhile removes those that killed runs left beside it.
// A failure here only leaves a folder in place, and so is not reported.
func claimFolder(folder string) (release func()) {
	// The file gets its name once it is locked, so that it never looks abandoned.
	lock := flock.New(filepath.Join(folder, ownerFile+".new"))
	if locked, _ := lock.TryLock(); locked {
		_ = os.Rename(lock.Path(), filepath.Join(folder, ownerFile))
	}
	swept := make(chan struct{})
	go func() {
		defer close(swept)
		sweep(filepath.Dir(folder))
	}()
	return func() {
		_ = lock.Unlock()
		<-swept
	}
}

func sweep(temporary string) {
	owners, _ := filepath.Glob(filepath.Join(temporary, "sentinel-browser-*", ownerFile))
	for _, owner := range owners {
		lock := flock.New(owner, flock.SetFlag(os.O_RDONLY))
		if abandoned, _ := lock.TryLock(); abandoned {
			_ = os.RemoveAll(filepath.Dir(owner))
			_ = lock.Unlock()
		}
	}
}
