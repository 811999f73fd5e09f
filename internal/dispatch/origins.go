package dispatch

import (
	"maps"
	"path/filepath"

	"sentinel/internal/failure"
	"sentinel/internal/library"
	"sentinel/internal/store"
	"sentinel/internal/testcase"
)

// identify finds which stored case each loaded one is, and notes the files that they run with.
func (a *activeRun) identify(bundle store.Bundle, shelf library.Shelf, cases []*testcase.Case) (map[*testcase.Case]store.BundleCase, error) {
	origins, err := originsIn(bundle, cases)
	if err != nil || a.run.EnvironmentID == 0 {
		return origins, err
	}
	footings := map[int64]store.Footing{}
	for c, origin := range origins {
		footings[origin.ID] = shelf.Footing(c)
	}
	if len(bundle.Cases) == 0 {
		known, err := a.d.options.Library.Recognise(a.stop, a.run.ProjectID, shelf, cases)
		if err != nil {
			return nil, err
		}
		for c, stored := range known {
			origins[c], footings[stored.ID] = stored.BundleCase, stored.Footing
		}
	}
	if maps.DeleteFunc(footings, func(_ int64, footing store.Footing) bool { return len(footing) == 0 }); len(footings) == 0 {
		return origins, nil
	}
	return origins, a.d.store.Write(a.stop, func(tx *store.Tx) error { return tx.PutFootings(a.stop, a.run, footings) })
}

// originsIn finds which stored case each loaded one is: they come in the same order within a file.
func originsIn(bundle store.Bundle, cases []*testcase.Case) (map[*testcase.Case]store.BundleCase, error) {
	origins, waiting := map[*testcase.Case]store.BundleCase{}, map[string][]store.BundleCase{}
	for _, stored := range bundle.Cases {
		waiting[stored.Path] = append(waiting[stored.Path], stored)
	}
	surplus := false
	for _, c := range cases {
		path := filepath.ToSlash(c.File)
		if next, stored := waiting[path]; len(next) > 0 {
			origins[c], waiting[path] = next[0], next[1:]
		} else {
			surplus = surplus || stored
		}
	}
	// Otherwise one case's approval or result would be taken for another's, or a case would be missing from a run that passes.
	if surplus || len(origins) != len(bundle.Cases) {
		return nil, failure.New(failure.Data, "nothing-to-run", "the cases that were loaded are not those that were selected", "加载到的用例与所选的用例不一致")
	}
	return origins, nil
}
