package library

import (
	"context"
	"os"
	"path"
	"slices"

	"sentinel/internal/store"
)

// Selection says which cases to run. With no IDs and no filter it is all of them. Archived cases never run.
type Selection struct {
	Cases  []int64          `json:"cases,omitempty" maxItems:"100000" doc:"IDs of cases."`
	Filter store.CaseFilter `json:"filter,omitzero" required:"false"`
	Drafts bool             `json:"drafts,omitempty" doc:"Run each case's latest version, approved or not, in place of its approved one."`
}

// Bundle fixes the versions that a selection names, and the project's files. A case that is named by its ID is never left out silently.
func (l *Library) Bundle(ctx context.Context, projectID int64, selection Selection) (bundle store.Bundle, err error) {
	if bundle, err = l.filesOf(ctx, projectID); err != nil {
		return bundle, err
	}
	if bundle.Cases, err = l.store.CasesToRun(ctx, projectID, selection.Filter, selection.Cases, selection.Drafts); err != nil {
		return bundle, err
	}
	picked := map[int64]bool{}
	for _, c := range bundle.Cases {
		picked[c.ID], bundle.Paths = true, append(bundle.Paths, c.Path)
	}
	bundle.Paths = slices.Compact(bundle.Paths)
	for _, id := range selection.Cases {
		if !picked[id] {
			return bundle, l.whyNotRun(ctx, projectID, id, selection)
		}
	}
	if len(bundle.Cases) == 0 && selection.Drafts {
		return bundle, refusal("no_cases", "no case matches", "没有符合条件的用例")
	} else if len(bundle.Cases) == 0 {
		return bundle, refusal("no_cases", "no approved case matches", "没有符合条件的已批准用例").
			Try("approve some cases, or run drafts too", "请先批准用例，或连同草稿一起运行")
	}
	return bundle, nil
}

// filesOf is a bundle of a project's files, with no case.
func (l *Library) filesOf(ctx context.Context, projectID int64) (bundle store.Bundle, err error) {
	// The stamps come first: were they newer than the files, a run with an outdated flow would count.
	if bundle.FlowStamps, err = l.store.FlowStamps(ctx, projectID); err != nil {
		return bundle, err
	}
	files, err := l.store.Files(ctx, projectID, store.FileFilter{}, store.Paging{})
	bundle.Files = []store.BundleFile{}
	for _, file := range files.Items {
		bundle.Files = append(bundle.Files, store.BundleFile{Path: file.Path, Hash: file.Hash})
	}
	return bundle, err
}

func (l *Library) whyNotRun(ctx context.Context, projectID, id int64, selection Selection) error {
	c, err := l.store.Case(ctx, projectID, id)
	switch {
	case err != nil:
		return err
	case c.Status == store.Archived:
		return archived(c.Name)
	case c.ApprovedVersion == 0 && !selection.Drafts:
		return refusal("not_approved", "the case %q has no approved version", "用例“%s”还没有已批准的版本", c.Name).
			Try("approve it, or run drafts too", "请先批准它，或连同草稿一起运行")
	}
	return refusal("filtered_out", "the case %q does not match the filter", "用例“%s”不符合筛选条件", c.Name)
}

func archived(name string) error {
	return refusal("archived", "%q is archived", "“%s”已归档", name).Try("restore it first", "请先恢复它")
}

// Unpack writes a bundle's files and cases into a folder, which it makes if need be.
func (l *Library) Unpack(ctx context.Context, bundle store.Bundle, dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	made := map[string]bool{}
	return l.eachFile(ctx, bundle, func(name string, content []byte) error {
		if folder := path.Dir(name); !made[folder] {
			if err := root.MkdirAll(folder, 0o700); err != nil {
				return err
			}
			made[folder] = true
		}
		return root.WriteFile(name, content, 0o600)
	})
}

func (l *Library) eachFile(ctx context.Context, bundle store.Bundle, write func(name string, content []byte) error) error {
	for _, file := range bundle.Files {
		content, err := l.store.Blob(ctx, file.Hash)
		if err == nil {
			err = write(file.Path, content)
		}
		if err != nil {
			return err
		}
	}
	wanted := make([]store.SeenVersion, len(bundle.Cases))
	for i, c := range bundle.Cases {
		wanted[i] = store.SeenVersion{ID: c.ID, Version: c.Version}
	}
	texts, err := l.store.CaseTexts(ctx, wanted)
	if err != nil {
		return err
	}
	var names []string
	contents := map[string][]byte{}
	for i, c := range bundle.Cases {
		if contents[c.Path] == nil {
			names = append(names, c.Path)
		} else {
			contents[c.Path] = append(contents[c.Path], "---\n"...)
		}
		contents[c.Path] = append(contents[c.Path], texts[wanted[i]].Text...)
	}
	for _, name := range names {
		if err := write(name, contents[name]); err != nil {
			return err
		}
	}
	return nil
}
