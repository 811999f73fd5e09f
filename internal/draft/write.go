package draft

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"
)

// Outcome is what a write did beside writing.
type Outcome struct {
	Kept    []Kept
	Removed []string // unedited files that are no longer produced
	Left    []string // edited files that are no longer produced
}

// Kept is a person's file that stood where a draft belongs.
type Kept struct {
	Name   string
	Beside string // where the draft went, which a run does not load; empty if it holds nothing new
}

type output struct {
	Record
	data []byte
}

// writing is one write, worked out in full before anything changes.
type writing struct {
	*Folder
	Outcome
	root    *os.Root
	pending []output
	listed  []Record
}

// Write brings the folder up to date with files, and then writes what listing makes of their records as generated.json.
// Each file appears whole or not at all, and one that Sentinel did not write as it is never changes.
func (f *Folder) Write(files []File, listing func([]Record) any) (Outcome, error) {
	outputs := renderAll(files)
	if err := os.MkdirAll(f.path, 0o755); err != nil {
		return Outcome{}, unwritable(f.path, err)
	}
	root, err := os.OpenRoot(f.path)
	if err != nil {
		return Outcome{}, unwritable(f.path, err)
	}
	defer root.Close()
	w := &writing{Folder: f, root: root}
	for _, out := range outputs {
		if err := w.place(out); err != nil {
			return Outcome{}, unwritable(filepath.Join(f.path, out.Name), err)
		}
	}
	w.findStale()
	return w.Outcome, w.commit(listing(w.listed))
}

func renderAll(files []File) []output {
	var names Names
	names.Take(ListingName)
	outputs := make([]output, len(files))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, file := range files {
		out := &outputs[i]
		out.Name = names.Take(file.Name)
		group.Go(func() error {
			file := file.Rendered()
			out.data, out.SHA256, out.Cases = file.Bytes, checksum(file.Bytes), file.cases
			return nil
		})
	}
	_ = group.Wait() // rendering does not fail
	return outputs
}

// place decides where one draft goes.
func (w *writing) place(out output) error {
	before := w.latest[Folded(out.Name)]
	if before.Name != "" && before.Name != out.Name && w.Edited(before.Name) {
		out.Name = before.Name // the two differ only in letter case
	}
	there, err := w.inspect(w.root, out.Name)
	if err != nil {
		return err
	}
	if !there.foreign || there.sum == out.SHA256 {
		w.add(out, there)
		return nil
	}
	w.listed = append(w.listed, out.Record)
	kept := Kept{Name: out.Name}
	for n := 1; n == 1 || there.foreign; n++ {
		if out.Name = kept.Name + ".new"; n > 1 {
			out.Name += strconv.Itoa(n)
		}
		if there, err = w.inspect(w.root, out.Name); err != nil {
			return err
		}
	}
	// A draft that the person has seen and deleted is not offered again.
	if seen := before.SHA256 == out.SHA256 || out.Cases != "" && before.Cases == out.Cases; !seen || there.sum != "" {
		kept.Beside = out.Name
		w.add(out, there)
	}
	w.Kept = append(w.Kept, kept)
	return nil
}

func (w *writing) add(out output, there found) {
	w.listed = append(w.listed, out.Record)
	// Where letter case is ignored, removing the name's earlier spelling removes this file.
	if there.sum != out.SHA256 || w.latest[Folded(out.Name)].Name != out.Name {
		w.pending = append(w.pending, out)
	}
}

func (w *writing) findStale() {
	settled := map[string]bool{ListingName: true}
	for _, record := range w.listed {
		settled[record.Name] = true
	}
	for _, record := range w.records {
		if settled[record.Name] {
			continue
		}
		settled[record.Name] = true
		if there, err := w.inspect(w.root, record.Name); err == nil && there.foreign {
			w.Left = append(w.Left, record.Name)
		} else if err == nil && there.sum != "" {
			w.Removed = append(w.Removed, record.Name)
		}
	}
}

func (w *writing) commit(listing any) error {
	if err := w.putJSON(journalName, slices.Concat(w.listed, w.records)); err != nil {
		return err
	}
	for _, name := range w.Removed {
		if err := w.root.Remove(name); err != nil {
			return unwritable(filepath.Join(w.path, name), err)
		}
		for dir := path.Dir(name); dir != "." && w.isFolder(dir) && w.root.Remove(dir) == nil; { // only an empty one goes
			dir = path.Dir(dir)
		}
	}
	for _, out := range w.pending {
		if err := w.put(out.Name, out.data); err != nil {
			return err
		}
	}
	if err := w.putJSON(ListingName, listing); err != nil {
		return err
	}
	return w.root.Remove(journalName)
}

func (w *writing) isFolder(name string) bool {
	info, err := w.root.Lstat(name)
	return err == nil && info.IsDir()
}

func (w *writing) putJSON(name string, value any) error {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	return w.put(name, out.Bytes())
}

// put goes through a hidden file, which a run does not load and the next write takes over.
func (w *writing) put(name string, data []byte) error {
	const partial = ".generating.tmp"
	err := w.root.WriteFile(partial, data, 0o644)
	if err == nil {
		err = w.root.Rename(partial, name)
	}
	if errors.Is(err, fs.ErrNotExist) {
		if err = w.root.MkdirAll(path.Dir(name), 0o755); err == nil {
			err = w.root.Rename(partial, name)
		}
	}
	if err != nil {
		return unwritable(filepath.Join(w.path, name), err)
	}
	return nil
}
