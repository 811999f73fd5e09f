package library

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sentinel/internal/load"
	"sentinel/internal/store"
	"sentinel/internal/testcase"
	"sentinel/internal/textfile"
)

// Recognised is the stored case that a sent one is.
type Recognised struct {
	store.BundleCase
	Footing store.Footing
}

// Recognise finds which of the cases that were sent with a run are approved ones: the text is the same, and so is the content of every
// file that they use. Paths do not matter, since an export may lie in any folder. Each stored case is given to one at most.
func (l *Library) Recognise(ctx context.Context, projectID int64, sent Shelf, cases []*testcase.Case) (map[*testcase.Case]Recognised, error) {
	hashes, err := textHashes(sent, cases)
	if err != nil {
		return nil, err
	}
	versions, err := l.store.ApprovedWithText(ctx, projectID, slices.Compact(slices.Sorted(maps.Values(hashes))))
	if err != nil || len(versions) == 0 {
		return nil, err
	}
	bundle, err := l.filesOf(ctx, projectID)
	if err != nil {
		return nil, err
	}
	loaded, err := l.loadVersions(ctx, bundle, slices.Concat(slices.Collect(maps.Values(versions))...))
	if err != nil {
		return nil, err
	}
	project, found := ShelfOf(bundle, nowhere().Confined, sent.vars), map[*testcase.Case]Recognised{}
	// Cases with one text go to their own paths first.
	for _, anywhere := range []bool{false, true} {
		for _, c := range cases {
			for _, version := range versions[hashes[c]] {
				stored := loaded[version.CaseID]
				if stored == nil || found[c].ID != 0 || !anywhere && !LiesAt(c.File, version.Path) {
					continue
				}
				stored.Rows = c.Rows // a project's rows are not read here, and the data files are compared
				if slices.Equal(sent.contentsOf(c), project.contentsOf(stored)) {
					found[c] = Recognised{store.BundleCase{ID: version.CaseID, Version: version.Version, Path: version.Path}, project.Footing(stored)}
					delete(loaded, version.CaseID)
				}
			}
		}
	}
	return found, nil
}

// LiesAt reports whether a sent file is at a project's path, in an export that may have been unpacked into any folder.
func LiesAt(sent, stored string) bool {
	return strings.HasSuffix("/"+filepath.ToSlash(sent), "/"+stored)
}

// textHashes gives each case of a case file the hash that its text would be stored under.
func textHashes(shelf Shelf, cases []*testcase.Case) (map[*testcase.Case]string, error) {
	hashes, pieces := map[*testcase.Case]string{}, map[string][]piece{}
	for _, c := range cases {
		if _, read := pieces[c.File]; !read && load.IsCaseFile(c.File) {
			content, err := os.ReadFile(filepath.Join(shelf.folder, c.File))
			if err != nil {
				return nil, err
			}
			text, _ := textfile.Decode(content, "") // in another encoding it is no stored text
			pieces[c.File] = piecesOf(text)
		}
		if at := slices.IndexFunc(pieces[c.File], func(p piece) bool { return p.lastLine >= c.Line }); at >= 0 {
			hashes[c] = store.HashOf([]byte(pieces[c.File][at].text))
		}
	}
	return hashes, nil
}

// loadVersions loads versions among a project's files, by their cases' IDs. Those in a file that does not load are left out.
func (l *Library) loadVersions(ctx context.Context, project store.Bundle, versions []store.CaseVersion) (map[int64]*testcase.Case, error) {
	files, waiting := contents{}, map[string][]int64{}
	for _, version := range versions {
		files[version.Path] = append(files[version.Path], "---\n"+version.Text...)
		waiting[version.Path] = append(waiting[version.Path], version.CaseID)
	}
	drafts, problems := load.Drafts(files.paths(), l.viewOfFiles(ctx, project.Files, files))
	for _, problem := range problems {
		delete(waiting, filepath.ToSlash(problem.File))
	}
	loaded := map[int64]*testcase.Case{}
	for _, d := range drafts {
		if name := filepath.ToSlash(d.File); len(waiting[name]) > 0 {
			loaded[waiting[name][0]], waiting[name] = d.Case, waiting[name][1:]
		}
	}
	return loaded, ctx.Err()
}
