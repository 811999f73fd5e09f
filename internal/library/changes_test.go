package library

import (
	"errors"
	"fmt"
	"testing"
	"testing/fstest"

	"sentinel/internal/store"
)

func TestAnApprovalByFilterReachesNoRequirementThatWasNotSeen(t *testing.T) {
	l, by := newProject(t)
	ctx, drafts := t.Context(), store.RequirementFilter{Status: store.Draft}
	var document store.SeenVersion
	revise := func(text string) int64 {
		stored := must(l.ImportDocument(ctx, by, document, Upload{Name: "prd.md", Content: []byte(text)}, false)).Document
		document = store.SeenVersion{ID: stored.ID, Version: stored.Version}
		return must(l.store.Requirements(ctx, by.ProjectID, drafts, store.Paging{Limit: 1})).Revision
	}
	approve := func(revision int64) (Changed, error) {
		return l.ChangeRequirements(ctx, by, RequirementChange{Action: "approve", Filter: &drafts, Revision: revision})
	}
	const first = "## AUTH-1 Sign in\n- It is fast\n"
	seen := revise(first + "## AUTH-2 Sign out\n- It is safe\n")
	if _, err := approve(0); err == nil {
		t.Fatal("an approval that names no revision was taken")
	}
	for _, rest := range []string{
		"## AUTH-2 Sign out\n- It is unsafe\n", "## AUTH-2 Leave\n- It is unsafe\n",
		"## AUTH-3 Register\n- It needs a name\n", // one leaves and another joins
	} {
		now := revise(first + rest)
		if _, err := approve(seen); !errors.Is(err, store.ErrStale) {
			t.Fatalf("after %q: got %v", rest, err)
		}
		seen = now
	}
	if got := must(approve(seen)); got.Changed != 2 {
		t.Errorf("got %+v", got)
	}
}

func TestAnApprovalByFilterNoticesThatOneCaseTookAnothersPlace(t *testing.T) {
	l, by := newProject(t)
	ctx := t.Context()
	first := must(l.SaveCase(ctx, by, store.SeenVersion{}, CaseText{Text: "name: a\nsteps: [Open /]"}))
	must(l.SaveCase(ctx, by, store.SeenVersion{ID: first.ID, Version: 1}, CaseText{Text: "name: a\nsteps: [Open /a]"}))
	seen := must(l.store.Cases(ctx, by.ProjectID, store.CaseFilter{}, store.Paging{Limit: 1})).Revision
	must(l.ChangeCases(ctx, by, CaseChange{Action: "archive", Cases: []store.SeenVersion{{ID: first.ID, Version: 2}}}))
	must(l.SaveCase(ctx, by, store.SeenVersion{}, CaseText{Text: "name: b\nsteps: [Open /b]"}))
	if _, err := l.ChangeCases(ctx, by, CaseChange{Action: "approve", Filter: &store.CaseFilter{}, Revision: seen}); !errors.Is(err, store.ErrStale) {
		t.Errorf("got %v", err)
	}
}

func TestNoEditOfAFileIsLostSilently(t *testing.T) {
	l, by := newProject(t)
	ctx := t.Context()
	refused := func(seen int64, want error) {
		t.Helper()
		if _, err := l.PutFile(ctx, by, "a.csv", seen, []byte("late")); !errors.Is(err, want) {
			t.Errorf("over version %d: got %v", seen, err)
		}
	}
	must(l.PutFile(ctx, by, "a.csv", 0, []byte("one")))
	must(l.PutFile(ctx, by, "a.csv", 1, []byte("two")))
	refused(0, store.ErrTaken)
	refused(1, store.ErrStale)
	must(l.ImportFS(ctx, by, fstest.MapFS{"a.csv": {Data: []byte("three")}, "a.case.yaml": {Data: []byte("name: a\nsteps: [Open /]")}}))
	refused(2, store.ErrStale)
	must(0, l.store.RemoveUnusedBlobs(ctx))
	if replaced := must(l.store.Blob(ctx, must(l.store.FileVersion(ctx, by.ProjectID, "a.csv", 2)).Hash)); string(replaced) != "two" {
		t.Errorf("version 2 is %q", replaced)
	}

	must(0, l.DeleteFile(ctx, by, "a.csv", 3))
	must(l.PutFile(ctx, by, "a.csv", 0, []byte("four")))
	refused(1, store.ErrStale)
	if history := must(l.store.FileHistory(ctx, by.ProjectID, "a.csv", store.Paging{})); history.Total != 1 || history.Items[0].Version != 4 {
		t.Errorf("got %+v", history)
	}
	var log string
	for _, entry := range must(l.store.AuditLog(ctx, by.ProjectID, store.Paging{})).Items {
		log = fmt.Sprintf("%s %s; %s", entry.Action, entry.Subject, log)
	}
	if log != "file.save a.csv (v1); file.save a.csv (v2); file.save a.csv (v3); project.import cases: 1, files: 1; "+
		"file.delete a.csv (v3); file.save a.csv (v4); " {
		t.Errorf("the audit log is %s", log)
	}
}

func TestOnlyWhatNothingRefersToIsRemoved(t *testing.T) {
	l, by := newProject(t)
	ctx, other := t.Context(), store.Project{Name: "blog"}
	must(0, l.store.Write(ctx, func(tx *store.Tx) error { return tx.AddProject(ctx, &other) }))
	must(l.ImportDocument(ctx, by, store.SeenVersion{}, Upload{Name: "prd.md", Content: []byte("## AUTH-1 Sign in\n- It is fast\n")}, false))
	must(l.ImportContract(ctx, by, store.SeenVersion{}, Upload{Name: "api.yaml", Content: []byte(petsContract)}, "", false))
	must(l.PutFile(ctx, by, "a.txt", 0, []byte("shared")))
	must(l.PutFile(ctx, store.Actor{ProjectID: other.ID}, "b.txt", 0, []byte("shared")))
	must(l.PutFile(ctx, by, "c.txt", 0, []byte("deleted")))
	must(0, l.DeleteFile(ctx, by, "c.txt", 1))
	if unused := must(l.store.UnusedBlobs(ctx)); len(unused) != 1 || unused[0] != store.HashOf([]byte("deleted")) {
		t.Errorf("unused: %v", unused)
	}
	must(0, l.store.Write(ctx, func(tx *store.Tx) error { return tx.RemoveProject(ctx, by.ProjectID) }))
	must(0, l.store.RemoveUnusedBlobs(ctx))
	var left int
	must(0, l.store.SQL().QueryRowContext(ctx, "SELECT COUNT(*) FROM blobs").Scan(&left))
	if _, err := l.store.Blob(ctx, store.HashOf([]byte("shared"))); err != nil || left != 1 {
		t.Errorf("%d blobs are left, and the other project's gives %v", left, err)
	}
}
