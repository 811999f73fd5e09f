package library

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"testing/fstest"

	"sentinel/internal/load"
	"sentinel/internal/store"
)

const petsContract = "openapi: 3.0.0\ninfo: {title: Pets, version: '1'}\npaths: {/pets: {get: {responses: {'200': {description: ok}}}}}"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newProject(t *testing.T) (*Library, store.Actor) {
	s, project := must(store.OpenSQLite(t.Context(), filepath.Join(t.TempDir(), "db"))), store.Project{Name: "shop"}
	t.Cleanup(func() { _ = s.Close() })
	must(0, s.Write(t.Context(), func(tx *store.Tx) error { return tx.AddProject(t.Context(), &project) }))
	return New(s, Options{}), store.Actor{ProjectID: project.ID, Name: "tester"}
}

func TestTheApprovedVersionRunsWhileADraftFollowsIt(t *testing.T) {
	l, by := newProject(t)
	ctx := t.Context()
	seen := store.SeenVersion{ID: must(l.SaveCase(ctx, by, store.SeenVersion{}, CaseText{Text: "name: a\ntags: [smoke]\nsteps: [Open /]"})).ID, Version: 1}
	approval := CaseChange{Action: "approve", Cases: []store.SeenVersion{seen}}
	must(l.ChangeCases(ctx, by, approval))
	must(l.SaveCase(ctx, by, seen, CaseText{Text: "name: b\nsteps: [Open /]"}))
	_, saving := l.SaveCase(ctx, by, seen, CaseText{Text: "name: c\nsteps: [Open /]"})
	if _, err := l.ChangeCases(ctx, by, approval); !errors.Is(err, store.ErrStale) || !errors.Is(saving, store.ErrStale) {
		t.Errorf("got %v and %v", err, saving)
	}
	bundle, dir := must(l.Bundle(ctx, by.ProjectID, Selection{Filter: store.CaseFilter{Tag: "smoke", Search: "A"}})), t.TempDir()
	must(0, l.Unpack(ctx, bundle, dir))
	if cases := must(load.Cases(bundle.Paths, load.Options{Confined: dir})); len(cases) != 1 || cases[0].Name != "a" {
		t.Errorf("got %+v", cases)
	}
	if history := must(l.store.CaseHistory(ctx, by.ProjectID, seen.ID, store.Paging{})); history.Total != 2 || history.Items[1].ApprovedBy != by.Name {
		t.Errorf("got %+v", history)
	}
}

func TestAProjectKeepsEditsAndOutlastsAnExport(t *testing.T) {
	l, by := newProject(t)
	ctx, all := t.Context(), &store.RequirementFilter{}
	must(l.ImportFS(ctx, by, fstest.MapFS{
		"a.case.yaml": {Data: []byte("name: a\nsteps: &s [Open /]\n---\nname: b\nsteps: *s\n")},
		"b.case.json": {Data: []byte(`[{"name": "c", "steps": ["Open /"]}]`)},
	}))
	prd := func(word string) Upload {
		return Upload{Name: "prd.md", Content: []byte("## AUTH-1 Sign in\n- Open /a, expect to see \"" + word + "\"\n- It feels fast\n")}
	}
	document := must(l.ImportDocument(ctx, by, store.SeenVersion{}, prd("Hi"), false)).Document
	listed := must(l.store.Requirements(ctx, by.ProjectID, *all, store.Paging{Limit: 1}))
	must(l.ChangeRequirements(ctx, by, RequirementChange{Action: "approve", Filter: all, Revision: listed.Revision}))
	drafted := must(l.DraftRequirements(ctx, by, RequirementChoice{Filter: all}))
	must(l.ImportContract(ctx, by, store.SeenVersion{}, Upload{Name: "api.yaml", Content: []byte(petsContract)}, "", false))
	if first, again := must(l.DraftContract(ctx, by, 1, nil)), must(l.DraftContract(ctx, by, 1, nil)); first.Created == 0 || again.Created != 0 {
		t.Errorf("got %+v, then %+v", first, again)
	}
	revision := must(l.store.Cases(ctx, by.ProjectID, store.CaseFilter{}, store.Paging{Limit: 1})).Revision
	must(l.ChangeCases(ctx, by, CaseChange{Action: "approve", Filter: &store.CaseFilter{}, Revision: revision}))
	must(l.ChangeCases(ctx, by, CaseChange{Action: "archive", Cases: []store.SeenVersion{{ID: 1, Version: 1}}}))
	must(l.SaveCase(ctx, by, store.SeenVersion{ID: drafted.Criteria[0].CaseID, Version: 1}, CaseText{Text: "name: mine\nsteps: [Open /]"}))
	changed := must(l.ImportDocument(ctx, by, store.SeenVersion{ID: document.ID, Version: 1}, prd("Hello"), false))
	if drafted.Automated != 1 || len(changed.Changed) != 1 || len(changed.Reopened) != 1 {
		t.Errorf("got %+v and %+v", drafted, changed)
	}

	_, exported, err := l.Export(ctx, by.ProjectID)
	dir, summary := must(t.TempDir(), err), must(l.store.LibrarySummary(ctx, by.ProjectID))
	must(0, os.CopyFS(dir, must(zip.NewReader(bytes.NewReader(exported), int64(len(exported))))))
	if cases := must(load.Cases([]string{dir}, load.Options{})); len(cases) != summary.Cases {
		t.Errorf("%d cases load of %+v", len(cases), summary)
	}
	other, _ := newProject(t)
	must(other.ImportZip(ctx, by, Upload{Content: exported}, false))
	for _, one := range []*Library{l, other} {
		if again := must(one.ImportZip(ctx, by, Upload{Content: exported}, false)); again.Cases.Added+again.Cases.Changed+again.Files.Added != 0 {
			t.Errorf("got %+v", again)
		}
		if again := must(one.DraftRequirements(ctx, by, RequirementChoice{Filter: all})); again.Kept != 1 || again.Unchanged != 1 {
			t.Errorf("got %+v", again)
		}
		if got := must(one.store.LibrarySummary(ctx, by.ProjectID)); !reflect.DeepEqual(got, summary) {
			t.Errorf("got %+v, want %+v", got, summary)
		}
		if operations := must(one.Operations(ctx, by.ProjectID, 1, "", store.Paging{Limit: 5})); operations.Items[0].Stored == 0 {
			t.Errorf("got %+v", operations)
		}
		if facets := must(one.CaseFacets(ctx, by.ProjectID)); len(facets.Tags) == 0 || len(facets.Folders) == 0 {
			t.Errorf("got %+v", facets)
		}
	}
}
