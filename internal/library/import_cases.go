package library

import (
	"context"
	"maps"

	"sentinel/internal/load"
	"sentinel/internal/store"
)

// importedCase is a case, with what the manifest says of it if there is one.
type importedCase struct {
	incoming
	exported exportedCase
	approved *incoming // an earlier version
}

// caseKey is how an import knows a case again. Those that share one are matched in order.
type caseKey struct {
	path, name string
}

func shift[T any](queues map[caseKey][]T, key caseKey) (first T) {
	if queue := queues[key]; len(queue) > 0 {
		first, queues[key] = queue[0], queue[1:]
	}
	return first
}

func (im *importing) readCases(ctx context.Context) error {
	for _, name := range im.files.paths() {
		if err := checkPath(name); err != nil {
			return err
		}
	}
	cases, err := im.readAll(ctx, im.by.ProjectID, im.files)
	if err != nil {
		return err
	}
	listed := map[caseKey][]exportedCase{}
	for _, exported := range im.manifest.Cases {
		if key := (caseKey{exported.Path, exported.Name}); exported.Status != store.Archived {
			listed[key] = append(listed[key], exported)
		}
	}
	for _, c := range cases {
		im.cases = append(im.cases, importedCase{incoming: c, exported: shift(listed, caseKey{c.Path, c.Name})})
	}
	return im.readListedVersions(ctx)
}

// readListedVersions reads the texts that only the manifest has. They may name files that are gone, as they did in their project.
func (im *importing) readListedVersions(ctx context.Context) error {
	var wanted []CaseText
	var into []*incoming
	for _, exported := range im.manifest.Cases {
		if exported.Status == store.Archived {
			im.cases = append(im.cases, importedCase{exported: exported})
		}
	}
	for i := range im.cases {
		c := &im.cases[i]
		if c.exported.Status == store.Archived {
			wanted, into = append(wanted, CaseText{Text: c.exported.Text, Path: c.exported.Path}), append(into, &c.incoming)
		}
		if c.exported.Approved != nil {
			c.approved = &incoming{}
			wanted, into = append(wanted, *c.exported.Approved), append(into, c.approved)
		}
	}
	files, counts := maps.Clone(im.files), map[string]int{}
	maps.DeleteFunc(files, func(name string, _ []byte) bool { return load.IsCaseFile(name) })
	for _, written := range wanted {
		pieces := piecesOf(written.Text)
		if checkCasePath(written.Path) != nil || len(pieces) != 1 || store.Storable(written.Text) != written.Text {
			return damaged(written.Path)
		}
		files[written.Path] = append(append(files[written.Path], "---\n"...), pieces[0].text...)
		counts[written.Path]++
	}
	if len(wanted) == 0 {
		return nil
	}
	drafts, _, err := im.read(ctx, im.by.ProjectID, files)
	if err != nil {
		return err
	}
	byPath := map[caseKey][]incoming{}
	for _, c := range separate(drafts, files) {
		byPath[caseKey{path: c.Path}] = append(byPath[caseKey{path: c.Path}], c)
	}
	for name, count := range counts {
		if len(byPath[caseKey{path: name}]) != count {
			return damaged(name)
		}
	}
	for i, written := range wanted {
		*into[i] = shift(byPath, caseKey{path: written.Path})
	}
	return nil
}

func (im *importing) keepCases(ctx context.Context, tx *store.Tx, taken layout) error {
	all, err := tx.AllCases(ctx, im.by.ProjectID, store.CaseFilter{Status: store.AnyStatus})
	if err != nil {
		return err
	}
	origins := map[string]bool{}
	for _, c := range all {
		origins[c.Origin] = true
	}
	var earlier, latest []store.CaseEdit
	var approvedBefore, approved, archived []*store.Case
	for i, c := range im.match(all) {
		in := im.cases[i]
		if !im.result.Cases.count(c != nil, c != nil && (c.Hash == in.Hash || in.exported.Status == store.Archived)) {
			if c.Position != in.position && in.exported.Status != store.Archived {
				c.Position = in.position
				if err := tx.MarkCase(ctx, c); err != nil {
					return err
				}
			}
			continue
		}
		if c == nil {
			c = in.newCase(origins)
			if in.approved != nil {
				earlier, approvedBefore = append(earlier, store.CaseEdit{Case: c, Facts: in.approved.CaseFacts, Text: in.approved.text}), append(approvedBefore, c)
			}
			if in.exported.Status == store.Archived {
				archived = append(archived, c)
			} else if in.exported.Status == store.Approved && in.exported.SHA256 == in.Hash { // an approval is of one text
				approved = append(approved, c)
			}
		}
		if c.Position = in.position; in.approved == nil || in.approved.Hash != in.Hash || in.approved.Path != in.Path || c.ID != 0 {
			latest = append(latest, store.CaseEdit{Case: c, Facts: in.CaseFacts, Text: in.text})
		}
	}
	for _, round := range []struct {
		edits    []store.CaseEdit
		approved []*store.Case
	}{{earlier, approvedBefore}, {latest, approved}} {
		if err := saveAndApprove(ctx, tx, im.by, taken, round.edits, round.approved); err != nil {
			return err
		}
	}
	return tx.SetCaseStatus(ctx, im.by, archived, store.Archived)
}

func saveAndApprove(ctx context.Context, tx *store.Tx, by store.Actor, taken layout, edits []store.CaseEdit, approved []*store.Case) error {
	for _, edit := range edits {
		if err := taken.claim(edit.Facts.Path); err != nil {
			return err
		}
	}
	if err := tx.SaveCases(ctx, by, edits); err != nil {
		return err
	}
	return tx.SetCaseStatus(ctx, by, approved, store.Approved)
}

// match finds the stored case of each imported one, or nil: by path, name and text, and then by path and name.
func (im *importing) match(all []*store.Case) []*store.Case {
	matched, used := make([]*store.Case, len(im.cases)), map[int64]bool{}
	for _, keyOf := range []func(store.CaseFacts) caseKey{
		func(f store.CaseFacts) caseKey { return caseKey{f.Path, f.Hash} },
		func(f store.CaseFacts) caseKey { return caseKey{f.Path, f.Name} },
	} {
		free := map[caseKey][]*store.Case{}
		for _, c := range all {
			if !used[c.ID] {
				free[keyOf(c.CaseFacts)] = append(free[keyOf(c.CaseFacts)], c)
			}
		}
		for i, in := range im.cases {
			if matched[i] == nil {
				if matched[i] = shift(free, keyOf(in.CaseFacts)); matched[i] != nil {
					used[matched[i].ID] = true
				}
			}
		}
	}
	return matched
}

// newCase remembers what the case was generated from, unless another has that origin.
func (in importedCase) newCase(origins map[string]bool) *store.Case {
	c, origin := &store.Case{}, store.Storable(in.exported.Origin)
	if origin == "" || origins[origin] {
		return c
	}
	c.Origin, c.OriginHash, origins[origin] = origin, store.Storable(in.exported.OriginHash), true
	if !in.exported.Edited && in.exported.SHA256 == in.Hash {
		if c.OriginVersion = 1; in.approved != nil && in.approved.Hash != in.Hash {
			c.OriginVersion = 2
		}
	}
	return c
}
