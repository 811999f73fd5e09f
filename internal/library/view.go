package library

import (
	"context"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"testing/fstest"

	"sentinel/internal/load"
	"sentinel/internal/store"
	"sentinel/internal/testcase"
)

// contents are files by their paths.
type contents map[string][]byte

func (c contents) paths() []string { return slices.Sorted(maps.Keys(c)) }

// view is a project's files as a run would find them. Their content is read only when it is wanted.
type view struct {
	names fstest.MapFS
	blob  func(hash string) ([]byte, error)
}

func (v view) Stat(name string) (fs.FileInfo, error) { return v.names.Stat(name) }

func (v view) Open(name string) (fs.File, error) {
	if file := v.names[name]; file != nil && file.Sys != nil {
		content, err := v.blob(file.Sys.(string))
		if err != nil {
			return nil, err
		}
		return fstest.MapFS{name: {Data: content}}.Open(name)
	}
	return v.names.Open(name)
}

// viewOf gives the options that load from a project's files, with others laid over them. The server's disk is never touched.
func (l *Library) viewOf(ctx context.Context, projectID int64, over contents) (load.Options, error) {
	project, err := l.filesOf(ctx, projectID)
	return l.viewOfFiles(ctx, project.Files, over), err
}

func (l *Library) viewOfFiles(ctx context.Context, files []store.BundleFile, over contents) load.Options {
	options := l.reading
	v := view{names: fstest.MapFS{}, blob: func(hash string) ([]byte, error) { return l.store.Blob(ctx, hash) }}
	for _, file := range files {
		v.names[file.Path] = &fstest.MapFile{Sys: file.Hash}
	}
	for name, content := range over {
		v.names[name] = &fstest.MapFile{Data: content}
	}
	options.Confined, options.Files = nowhere().Confined, v
	return options
}

// nowhere is a folder that holds nothing.
func nowhere() testcase.Disk {
	folder, _ := filepath.Abs("/project") // only a name
	return testcase.Disk{Confined: folder, Files: fstest.MapFS{}}
}

// read loads the case and flow files among these, as if they were the project's.
func (l *Library) read(ctx context.Context, projectID int64, files contents) ([]testcase.Draft, testcase.Problems, error) {
	options, err := l.viewOf(ctx, projectID, files)
	if err != nil {
		return nil, nil, err
	}
	paths := slices.DeleteFunc(files.paths(), func(name string) bool { return !load.IsCaseFile(name) && !load.IsFlowFile(name) })
	drafts, problems := load.Drafts(paths, options)
	return drafts, problems, ctx.Err()
}

// factsOf describes a loaded case whose own text this is.
func factsOf(c *testcase.Case, path, text string) store.CaseFacts {
	facts := store.CaseFacts{
		Path: path, Name: store.Storable(c.Name), Priority: c.Priority, Kind: "api", Generated: c.Generated, Scenario: store.Storable(c.Scenario),
		Skip: store.Storable(c.Skip), Tags: labels(c.Tags), Hash: store.HashOf([]byte(text)),
	}
	covers := slices.Clone(c.Covers)
	for step := range testcase.Reached(c.AllSteps()) {
		if covers = append(covers, step.Covers...); step.Type == "MANUAL_CHECK" {
			facts.Kind = "manual"
		} else if step.UsesPage() && facts.Kind == "api" {
			facts.Kind = "ui"
		}
	}
	facts.Covers = labels(covers)
	return facts
}

// labels lists each word once, in order.
func labels(words []string) []string {
	once, seen := []string{}, map[string]bool{}
	for _, word := range words {
		if word = store.Storable(word); !seen[word] {
			once, seen[word] = append(once, word), true
		}
	}
	return once
}
