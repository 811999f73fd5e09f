package draft

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sentinel/internal/tree"
)

type contents map[string]string

func tryWrite(dir string, listing func([]Record) any, files ...File) (Outcome, error) {
	folder, err := Open(dir)
	if err != nil {
		return Outcome{}, err
	}
	return folder.Write(files, listing)
}

func plainListing(records []Record) any { return map[string]any{"format": Format, "files": records} }

func write(t *testing.T, dir string, files ...File) Outcome {
	t.Helper()
	outcome, err := tryWrite(dir, plainListing, files...)
	must(t, err)
	return outcome
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func text(name, content string) File { return File{Name: name, Bytes: []byte(content)} }

func save(t *testing.T, dir, name, content string) {
	t.Helper()
	must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
}

func expect(t *testing.T, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

// read lists all but generated.json.
func read(t *testing.T, dir string) contents {
	t.Helper()
	found := contents{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && name != "." && name != ListingName {
			data, _ := os.ReadFile(filepath.Join(dir, name))
			found[name] = string(data)
		}
		return err
	}))
	return found
}

func TestAPersonsWorkIsNeverLost(t *testing.T) {
	dir := t.TempDir()
	save(t, dir, "own", "mine")
	write(t, dir, text("plain", "1"), text("edited", "1"), text("m/stale", "1"), text("stale-edited", "1"), text("windows", "1\n"))
	save(t, dir, "edited", "mine")
	save(t, dir, "stale-edited", "mine")
	save(t, dir, "windows", "1\r\n")

	outcome := write(t, dir, text("plain", "2"), text("edited", "2"), text("own", "2"), text("windows", "2\n"))
	expect(t, outcome, Outcome{
		Kept: []Kept{{"edited", "edited.new"}, {"own", "own.new"}}, Removed: []string{"m/stale"}, Left: []string{"stale-edited"},
	})
	expect(t, read(t, dir), contents{
		"plain": "2", "windows": "2\n", "edited": "mine", "edited.new": "2", "own": "mine", "own.new": "2", "stale-edited": "mine",
	})

	// One offer is taken, and the other is itself edited.
	must(t, os.Rename(filepath.Join(dir, "edited.new"), filepath.Join(dir, "edited")))
	save(t, dir, "own.new", "half merged")
	write(t, dir, text("edited", "3"), text("own", "3"))
	expect(t, read(t, dir), contents{"edited": "3", "own": "mine", "own.new": "half merged", "own.new2": "3", "stale-edited": "mine"})
}

func TestADraftThatOnlyMovedIsNotOfferedAgain(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, File{Name: "a", Comment: "line 1", Documents: []*tree.Node{sampleCase("a")}})
	save(t, dir, "a", "mine")
	expect(t, write(t, dir, File{Name: "a", Comment: "line 9", Documents: []*tree.Node{sampleCase("a")}}).Kept, []Kept{{Name: "a"}})
	expect(t, read(t, dir), contents{"a": "mine"})
}

func TestANameThatChangesItsCaseLeavesOneFile(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, text("a", "1"), text("b", "1"))
	save(t, dir, "b", "mine")
	write(t, dir, text("A", "1"), text("B", "2"))
	expect(t, read(t, dir), contents{"A": "1", "b": "mine", "b.new": "2"})
}

func TestAWriteThatBrokeOffIsFinishedByTheNext(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, text("a", "1"))
	unencodable := func([]Record) any { return func() {} }
	if _, err := tryWrite(dir, unencodable, text("a", "2"), text("b", "2")); err == nil {
		t.Fatal("the write went to its end")
	}
	expect(t, write(t, dir, text("a", "3")), Outcome{Removed: []string{"b"}})
	expect(t, read(t, dir), contents{"a": "3"})
}

func TestNothingOutsideTheFolderIsTouched(t *testing.T) {
	outside := t.TempDir()
	dir := filepath.Join(outside, "cases")
	must(t, os.Mkdir(dir, 0o755))
	save(t, outside, "precious", "1")
	save(t, dir, ListingName, `{"format": 1, "files": [{"name": "../precious", "sha256": "`+checksum([]byte("1"))+`"}]}`)
	write(t, dir)
	if _, err := tryWrite(dir, plainListing, text("first", "2"), text("../precious", "2")); err == nil {
		t.Error("a name left the folder")
	}
	expect(t, read(t, dir), contents{})
	expect(t, read(t, outside)["precious"], "1")
}

func TestAListingThatCannotBeTrustedIsRefused(t *testing.T) {
	for _, listing := range []string{"<<<<<<< HEAD", `{"name": "another tool's"}`, `{"format": 2}`} {
		dir := t.TempDir()
		save(t, dir, ListingName, listing)
		if _, err := Open(dir); err == nil {
			t.Errorf("%s was taken", listing)
		}
	}
}
