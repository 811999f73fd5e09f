package remote

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"sentinel/internal/guard"
	"sentinel/internal/load"
	"sentinel/internal/runner"
	"sentinel/internal/server"
	"sentinel/internal/settings"
	"sentinel/internal/testcase"
	"sentinel/internal/textfile"
)

// Pack puts into an upload the files that the cases use, and no other. Their paths start at root: the working folder if it holds them all.
func Pack(upload *server.RunUpload, suite runner.Suite, resolved *settings.Resolved, masker *guard.Masker) (root string, err error) {
	cases := suite.Cases
	work, err := os.Getwd()
	if err != nil {
		return "", err
	}
	var paths []string
	for _, c := range cases {
		paths = append(paths, c.File)
	}
	paths = slices.Compact(paths)
	used, err := filesUsed(paths, cases, resolved)
	if err != nil {
		return "", err
	}
	absolute := absoluteFrom(work)
	files := map[string]bool{}
	for _, file := range used {
		files[absolute(file)] = true
	}
	sorted := slices.Sorted(maps.Keys(files))
	below := slices.Clone(sorted)
	for _, file := range scopeFiles(suite.Scope) {
		below = append(below, absolute(file))
	}
	if root, err = rootOf(below, work); err != nil {
		return "", err
	}
	name := func(file string) string {
		relative, _ := filepath.Rel(root, absolute(file)) // root holds it
		return filepath.ToSlash(relative)
	}
	total := 0
	for _, file := range sorted {
		content, err := textfile.Read(file, textfile.Limit{Bytes: server.UploadBytes, Setting: "of a server"})
		if err != nil {
			return "", fmt.Errorf("%s: %w", name(file), err)
		}
		if total += len(content); total > server.UploadBytes {
			return "", fmt.Errorf("with %s the files pass the %d MB that one run may send\ntry: run fewer cases at once", name(file), server.UploadBytes>>20)
		}
		upload.Files = append(upload.Files, server.UploadedFile{Path: name(file), Content: content})
	}
	for _, path := range paths {
		upload.Paths = append(upload.Paths, name(path))
	}
	for _, authority := range resolved.Engine.Environment.CAFiles {
		upload.CAFiles = append(upload.CAFiles, name(authority))
	}
	if document := resolved.Load.OpenAPI; document != "" && files[absolute(document)] {
		upload.OpenAPI = name(document)
	}
	upload.FlowFolders = []string{"."}
	describeScope(upload, suite, masker, name)
	return root, nil
}

// filesUsed loads the selected cases' files once more, alone, as the server will.
func filesUsed(paths []string, selected []*testcase.Case, resolved *settings.Resolved) (used []string, err error) {
	var mu sync.Mutex
	options := resolved.Load
	options.FlowFolders = slices.Concat(options.FlowFolders, resolved.Paths)
	options.Opened = func(path string) {
		mu.Lock()
		defer mu.Unlock()
		used = append(used, path)
	}
	cases, err := load.Cases(paths, options)
	if err != nil {
		return nil, err
	}
	// The search for a flow opens others too.
	used = slices.DeleteFunc(used, func(path string) bool {
		return strings.HasSuffix(strings.ToLower(strings.TrimSuffix(path, filepath.Ext(path))), ".flow")
	})
	for _, c := range cases {
		used = append(used, c.Overrides.CAFiles...)
		for step := range testcase.Reached(c.AllSteps()) {
			if step.Flow != nil {
				used = append(used, step.Flow.File)
			}
		}
	}
	for _, c := range selected {
		for _, file := range load.NamedFiles(c, resolved.Engine.Vars) {
			if isOwnFile(file.Dir, file.Path) {
				used = append(used, file.Path)
			}
		}
	}
	return append(used, resolved.Engine.Environment.CAFiles...), nil
}

// isOwnFile keeps to the rule of a local run: a step sends nothing from outside its folder, through a link or otherwise.
func isOwnFile(dir, path string) bool {
	realDir, _ := filepath.EvalSymlinks(dir)
	realPath, _ := filepath.EvalSymlinks(path)
	info, err := os.Stat(realPath)
	return err == nil && info.Mode().IsRegular() && holds(dir, path) && holds(realDir, realPath)
}

func holds(folder, path string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}

// absoluteFrom gives a file one spelling, also where the working folder is reached through a link: flows are known by their real paths.
func absoluteFrom(work string) func(string) string {
	realWork, _ := filepath.EvalSymlinks(work)
	return func(path string) string {
		if relative, err := filepath.Rel(realWork, path); err == nil && filepath.IsLocal(relative) {
			path = relative
		}
		if filepath.IsAbs(path) {
			return path
		}
		return filepath.Join(work, path)
	}
}

func rootOf(files []string, work string) (string, error) {
	holdsAll := func(folder string) bool {
		return !slices.ContainsFunc(files, func(file string) bool { return !holds(folder, file) })
	}
	if holdsAll(work) {
		return work, nil
	}
	for root := filepath.Dir(files[0]); ; root = filepath.Dir(root) {
		if holdsAll(root) {
			return root, nil
		}
		if root == filepath.Dir(root) {
			return "", errors.New("the files of a run on a server must lie on one drive")
		}
	}
}
