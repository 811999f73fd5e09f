package datastore

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"sentinel/internal/textfile"
)

// format is the version of the store's file.
const format = 1

// File is the path of a project's store.
type File string

// In names the store of the project in a folder.
func In(folder string) File { return File(filepath.Join(folder, ".sentinel", "test-data.json")) }

type content struct {
	Format  int     `json:"format"`
	Entries []Entry `json:"entries"`
}

// Read returns every entry. A store that does not exist has none.
func (f File) Read() ([]Entry, error) {
	text, err := textfile.ReadText(string(f), textfile.Limit{Bytes: 1 << 30, Setting: "none"}, "")
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var stored content
	if err == nil {
		err = json.Unmarshal([]byte(text), &stored)
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: the test-data store cannot be read: %w\nmend the file, or delete it to start afresh", f, err)
	case stored.Format > format:
		return nil, fmt.Errorf("%s: the test-data store has format %d, which needs a newer Sentinel", f, stored.Format)
	}
	return stored.Entries, nil
}

// Update changes the entries under a lock, since runs that end together share the file.
func (f File) Update(change func([]Entry) []Entry) error {
	if err := os.MkdirAll(filepath.Dir(string(f)), 0o755); err != nil {
		return err
	}
	lock := flock.New(string(f) + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	entries, err := f.Read()
	if err != nil {
		return err
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(content{Format: format, Entries: change(entries)}); err != nil {
		return err
	}
	if err := os.WriteFile(string(f)+".new", text.Bytes(), 0o600); err != nil {
		return err
	}
	return os.Rename(string(f)+".new", string(f))
}
