package testcase

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"sentinel/internal/textfile"
)

// ErrOutside is all that is ever said of a path that leaves a confined folder, whatever lies there.
var ErrOutside = errors.New("it lies outside the project's files")

// Disk is where the files that cases name are found. The zero value is the whole machine.
type Disk struct {
	Confined string // an absolute folder, outside which nothing is looked at
	Files    fs.FS  // if set, it stands in for that folder
	// Opened, if set, hears of each file that is read, by its absolute path and from any goroutine.
	Opened *func(path string)
}

// Resolve is the function Resolve. In a confined folder, a path may be neither absolute nor leave and come back, which would tell where that lies.
func (d Disk) Resolve(dir, written string) (string, error) {
	path := Resolve(dir, written)
	if d.Confined == "" {
		return path, nil
	}
	own := filepath.FromSlash(strings.ReplaceAll(written, `\`, "/"))
	from, err := filepath.Rel(d.Confined, dir)
	if err != nil || filepath.IsAbs(own) || strings.HasPrefix(own, string(filepath.Separator)) || !filepath.IsLocal(filepath.Join(from, own)) {
		return "", ErrOutside
	}
	return path, nil
}

// Shown spells a path for a message: in a confined folder, from there.
func (d Disk) Shown(path string) string {
	if relative, err := filepath.Rel(d.Confined, path); d.Confined != "" && err == nil {
		return filepath.ToSlash(relative)
	}
	return path
}

// Within calls use with the confined folder, and the name there of an absolute path. Links do not lead out of it.
func Within[T any](d Disk, path string, use func(fs.FS, string) (T, error)) (result T, err error) {
	if !isBelow(d.Confined, path) {
		return result, ErrOutside
	}
	files := d.Files
	if files == nil {
		root, err := os.OpenRoot(d.Confined)
		if err != nil {
			return result, textfile.Cause(err)
		}
		defer root.Close()
		files = root.FS()
	}
	if result, err = use(files, d.Shown(path)); err != nil {
		return result, textfile.Cause(err)
	}
	return result, nil
}

// Stat is os.Stat.
func (d Disk) Stat(path string) (fs.FileInfo, error) {
	if d.Confined == "" {
		return os.Stat(path)
	}
	return Within(d, path, fs.Stat)
}

// ReadDir is os.ReadDir.
func (d Disk) ReadDir(path string) ([]fs.DirEntry, error) {
	if d.Confined == "" {
		return os.ReadDir(path)
	}
	return Within(d, path, fs.ReadDir)
}

// Read is textfile.Read.
func (d Disk) Read(path string, limit textfile.Limit) ([]byte, error) {
	d.Note(path)
	if d.Confined == "" {
		return textfile.Read(path, limit)
	}
	switch info, err := d.Stat(path); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a file")
	case info.Size() > limit.Bytes:
		return nil, fmt.Errorf("it is larger than %d bytes (the setting %s)", limit.Bytes, limit.Setting)
	}
	return Within(d, path, fs.ReadFile)
}

// Note tells Opened of a file.
func (d Disk) Note(path string) {
	if d.Opened != nil {
		(*d.Opened)(path)
	}
}

// ReadText is textfile.ReadText.
func (d Disk) ReadText(path string, limit textfile.Limit, encoding string) (string, error) {
	data, err := d.Read(path, limit)
	if err != nil {
		return "", err
	}
	return textfile.Decode(data, encoding)
}

// Real follows symbolic links. A path that leads nowhere stays as it is, and so does any in a confined folder.
func (d Disk) Real(path string) string {
	if d.Confined == "" {
		if resolved, err := filepath.EvalSymlinks(path); err == nil {
			return resolved
		}
	}
	return path
}

func (d Disk) isFile(path string) bool {
	info, err := d.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// below resolves a path that must stay in its folder, through links too. One that leads nowhere is judged by its spelling.
func (d Disk) below(dir, written string) (string, bool) {
	path, err := d.Resolve(dir, written)
	if err != nil || !isBelow(dir, path) {
		return "", false
	}
	resolved := d.Real(path)
	return path, resolved == path || isBelow(d.Real(dir), resolved)
}
