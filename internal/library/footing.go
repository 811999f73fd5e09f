package library

import (
	"context"
	"maps"
	"path"
	"path/filepath"
	"slices"

	"sentinel/internal/load"
	"sentinel/internal/store"
	"sentinel/internal/testcase"
	"sentinel/internal/textfile"
)

// Shelf is the files that some cases were loaded from.
type Shelf struct {
	folder string            // absolute
	hashes map[string]string // by path, with the stamps of flows' names
	vars   map[string]string // of the run, which may name files
}

// ShelfOf describes a bundle that lies unpacked in a folder.
func ShelfOf(bundle store.Bundle, folder string, vars map[string]string) Shelf {
	shelf := Shelf{folder, make(map[string]string, len(bundle.Files)), vars}
	maps.Copy(shelf.hashes, bundle.FlowStamps)
	for _, file := range bundle.Files {
		shelf.hashes[file.Path] = file.Hash
	}
	return shelf
}

// paths lists the files that a case uses, in an order that follows from its text.
func (s Shelf) paths(c *testcase.Case) []string {
	paths := slices.Clone(c.Overrides.CAFiles)
	if c.DataPath != "" {
		paths = append(paths, c.DataPath)
	}
	if c.Contract != nil {
		paths = append(paths, c.Contract.File)
	}
	for step := range testcase.Reached(c.AllSteps()) {
		if step.Flow != nil {
			paths = append(paths, step.Flow.File)
		}
	}
	for _, file := range load.NamedFiles(c, s.vars) {
		paths = append(paths, file.Path)
	}
	for i, name := range paths {
		if paths[i] = filepath.ToSlash(name); filepath.IsAbs(name) {
			paths[i] = testcase.Disk{Confined: s.folder}.Shown(name)
		}
	}
	return paths
}

// Footing is what a case that was loaded from the shelf rests on.
func (s Shelf) Footing(c *testcase.Case) store.Footing {
	keys := s.paths(c)
	for step := range testcase.Reached(c.AllSteps()) {
		if step.Flow != nil {
			keys = append(keys, store.FlowKey(step.Flow.Name), store.FlowKey(testcase.FlowFileName(step.Flow.File)))
		}
	}
	// A contract that is put nearer to the case takes the place of its own.
	for folder := path.Dir(filepath.ToSlash(c.File)); c.Contract != nil && folder != "."; folder = path.Dir(folder) {
		if keys = append(keys, path.Join(folder, load.ContractName)); s.hashes[keys[len(keys)-1]] != "" {
			break
		}
	}
	footing := store.Footing{}
	for _, key := range keys {
		footing[store.Storable(key)] = s.hashes[key]
	}
	return footing
}

// contentsOf lists the hashes of a case's files, wherever they lie.
func (s Shelf) contentsOf(c *testcase.Case) []string {
	hashes := s.paths(c)
	for i, name := range hashes {
		hashes[i] = s.hashes[name]
	}
	return hashes
}

// flowNames lists the names that a flow file answers to.
func flowNames(name string, content []byte) []string {
	names := []string{testcase.FlowFileName(name)}
	text, _ := textfile.Decode(content, "") // what cannot be read names no flow
	for _, flow := range testcase.NewFile(name, nowhere().Confined, text, testcase.FileOptions{Disk: nowhere()}).Flows() {
		names = append(names, flow.Name)
	}
	return labels(names)
}

// stampNewFlows notes the names that a flow file answers to and that its earlier content, if it had any, did not.
func stampNewFlows(ctx context.Context, tx *store.Tx, file store.File, content []byte, earlierHash string) error {
	if !load.IsFlowFile(file.Path) {
		return nil
	}
	names := flowNames(file.Path, content)
	if earlierHash != "" {
		earlier, err := tx.Blob(ctx, earlierHash)
		if err != nil {
			return err
		}
		had := flowNames(file.Path, earlier)
		names = slices.DeleteFunc(names, func(name string) bool { return slices.Contains(had, name) })
	}
	return tx.StampFlows(ctx, file, names)
}
