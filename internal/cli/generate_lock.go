package cli

import (
	"context"
	"errors"
	"path/filepath"
	"time"

	"sentinel/internal/failure"
	"sentinel/internal/filelock"
)

// lockDrafts keeps the user's other imports out of a folder, from before Open until after Write. The folder need not exist, and is not touched.
func lockDrafts(path string) (release func(), err error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	release, err = filelock.Shared().Acquire(ctx, []string{"drafts\x00" + withoutLinks(absolute)})
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, failure.New(failure.Data, "busy", "another sentinel generate is writing to %s", "另一个 sentinel generate 正在写入 %s", path).
			Try("run this again when that one has ended", "请等它结束后再运行")
	}
	if err != nil {
		return nil, failure.New(failure.Data, "unwritable", "%s cannot be locked: %v", "无法锁定 %s：%v", path, err)
	}
	return release, nil
}

// withoutLinks follows the symbolic links in as much of a path as exists.
func withoutLinks(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(withoutLinks(parent), filepath.Base(path))
	}
	return path
}
