package draft

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"sentinel/internal/failure"
	"sentinel/internal/textfile"
)

const (
	// ListingName is the file that says what was read and written.
	ListingName = "generated.json"
	// Format is the version of that file.
	Format = 1
	// journalName lists the files of a write that has not ended, so that the next one knows them for its own.
	journalName = ".generating.json"
)

// Record is what a listing remembers of one file, under "files".
type Record struct {
	Name   string `json:"name"`
	SHA256 string `json:"sha256"`          // of the latest draft; a file that differs is a person's
	Cases  string `json:"cases,omitempty"` // the same without comments, which change whenever the document's lines move
}

// Folder is a folder of drafts as it was before a write.
type Folder struct {
	// Listing is the earlier generated.json, or nil.
	Listing []byte

	path    string
	records []Record          // those of an unfinished write come first
	latest  map[string]Record // by folded name, of the last write that ended
	written map[[2]string]bool
}

// Open reads what a folder remembers. The folder need not exist, and nothing is written.
func Open(path string) (*Folder, error) {
	f := &Folder{path: path, latest: map[string]Record{}, written: map[[2]string]bool{}}
	if journal, err := os.ReadFile(filepath.Join(path, journalName)); err == nil && json.Unmarshal(journal, &f.records) != nil {
		f.records = nil // its files then count as a person's, which loses nothing
	}
	listing, err := os.ReadFile(filepath.Join(path, ListingName))
	switch {
	case err == nil:
		err = f.readListing(listing)
	case errors.Is(err, fs.ErrNotExist):
		err = nil
	default:
		err = unwritable(path, err)
	}
	for _, record := range f.records {
		f.written[[2]string{Folded(record.Name), record.SHA256}] = true
	}
	return f, err
}

func (f *Folder) readListing(data []byte) error {
	var listing struct {
		Format int      `json:"format"`
		Files  []Record `json:"files"`
	}
	text, err := textfile.Decode(data, "")
	if f.Listing = []byte(text); err == nil {
		err = json.Unmarshal(f.Listing, &listing)
	}
	if listing.Format > Format {
		return failure.New(failure.Data, "newer_format", "%s is format %d, and this version of Sentinel reads format %d",
			"%s 是格式 %d，而此版本的 Sentinel 只能读取格式 %d", filepath.Join(f.path, ListingName), listing.Format, Format).
			Try("use a newer Sentinel", "请使用更新版本的 Sentinel")
	}
	if err == nil && listing.Format < 1 {
		err = errors.New(`it has no "format"`)
	}
	if err != nil {
		return f.Damaged(err)
	}
	for _, record := range listing.Files {
		f.latest[Folded(record.Name)] = record
	}
	f.records = append(f.records, listing.Files...)
	return nil
}

// Damaged words a fault in the folder's listing.
func (f *Folder) Damaged(cause error) error {
	return failure.New(failure.Data, "damaged_listing", "%s is damaged, or is not Sentinel's: %v", "%s 已损坏，或不是 Sentinel 生成的：%v",
		filepath.Join(f.path, ListingName), cause).
		Try("repair or restore it, since it remembers the IDs and which files were edited; or name another folder with --out",
			"它记录了各个 ID 以及哪些文件被修改过，请修复或恢复它；或用 --out 指定另一个目录")
}

// Edited reports whether a file exists and is not as Sentinel wrote it.
func (f *Folder) Edited(name string) bool {
	root, err := os.OpenRoot(f.path)
	if err != nil {
		return false
	}
	defer root.Close()
	found, err := f.inspect(root, name)
	return err == nil && found.foreign
}

// found is what lies under a name. Its zero value is nothing.
type found struct {
	sum     string
	foreign bool
}

func (f *Folder) inspect(root *os.Root, name string) (found, error) {
	info, err := root.Lstat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return found{}, nil
	case err != nil:
		return found{}, err
	case !info.Mode().IsRegular():
		return found{foreign: true}, nil
	}
	data, err := root.ReadFile(name)
	sum := checksum(data)
	return found{sum: sum, foreign: !f.written[[2]string{Folded(name), sum}]}, err
}

// checksum ignores the line endings that version control may have changed.
func checksum(data []byte) string {
	if bytes.IndexByte(data, '\r') >= 0 {
		data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	}
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

func unwritable(path string, err error) error {
	return failure.New(failure.Data, "unwritable", "drafts cannot be written to %s: %v", "无法把草稿写入 %s：%v", path, textfile.Cause(err)).
		Try("--out names a folder that you may write to", "--out 应指定一个可写入的目录")
}
