// Package filelock keeps cases that share a lock apart, across all of a user's runs on one machine.
package filelock

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/gofrs/flock"
)

// Folder holds one file for each lock. The system releases a lock when its process ends, however it ends.
type Folder string

// Shared is the folder that all of this user's runs meet in.
func Shared() Folder {
	name := fmt.Sprintf("sentinel-locks-%d", os.Getuid())
	// CI jobs and development shells each set a TMPDIR of their own, and would never meet there.
	if fixed := filepath.Join("/tmp", name); runtime.GOOS != "windows" && os.MkdirAll(fixed, 0o700) == nil {
		return Folder(fixed)
	}
	return Folder(filepath.Join(os.TempDir(), name))
}

// Acquire waits for all the named locks. It takes them in one order, so that two cases never wait for each other.
func (f Folder) Acquire(ctx context.Context, names []string) (release func(), err error) {
	var held []*flock.Flock
	release = func() {
		for _, lock := range held {
			_ = lock.Unlock() // closing the file releases it in any case
		}
	}
	if err := os.MkdirAll(string(f), 0o700); err != nil {
		return nil, err
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		lock := flock.New(filepath.Join(string(f), fmt.Sprintf("%x", sha256.Sum256([]byte(name)))))
		if _, err := lock.TryLockContext(ctx, 10*time.Millisecond); err != nil {
			release()
			return nil, err
		}
		held = append(held, lock)
	}
	return release, nil
}
