package platform_test

import (
	"database/sql"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sentinel/internal/platform"
	"sentinel/internal/record"
	"sentinel/internal/server"
	"sentinel/internal/server/servertest"
	"sentinel/internal/store"
)

// restore makes a data folder from a stored one, whose database is SQL text.
func restore(t *testing.T, sample string) string {
	data := t.TempDir()
	check(t, os.CopyFS(data, os.DirFS(sample)))
	dump, err := os.ReadFile(filepath.Join(data, "sentinel.sql"))
	check(t, err)
	db, err := sql.Open("sqlite", filepath.Join(data, "sentinel.db"))
	check(t, err)
	_, err = db.ExecContext(t.Context(), string(dump))
	check(t, err)
	check(t, db.Close())
	return data
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// The sample never changes: if this fails, the change needs a migration.
func TestTheFirstReleasesDataFolderStillOpens(t *testing.T) {
	s := servertest.Start(t, func(o *platform.Options) { o.Data, o.Key = restore(t, "testdata/format-1"), keyOf("s") })
	const project = "/projects/1"
	for path, want := range map[string]string{
		"":                                   `"name":"商店"`,
		"/requirements/1":                    `"status":"approved"`,
		"/requirements?search=AUTH-1":        `"text":"A signed-in caller is let in"`,
		"/documents/1/content":               "## AUTH-1 Sign in",
		"/cases/1":                           `"approved_version":1`,
		"/cases/1/versions/1":                "ASSERT_STATUS: 200",
		"/cases/1/versions/2":                "ASSERT_STATUS: 204",
		"/files/content?path=cases/rows.csv": "007",
		"/runs/1":                            `"status":"PASSED"`,
		"/runs/1/instances/1":                `"type":"ASSERT_STATUS"`,
		"/runs/1/junit.xml":                  "Let in",
		"/runs/1/report.html":                "Let in",
		"/audit":                             `"action":"case.approve"`,
	} {
		if answer := s.Admin.Do("GET", project+path, nil); answer.Status != http.StatusOK || !strings.Contains(answer.String(), want) {
			t.Errorf("%s: want %s, got %.500s", path, want, answer)
		}
	}
	var run store.Run
	s.Admin.Must("GET", project+"/runs/1", nil, &run)
	folder := s.Platform.Dispatcher.Folder(run)
	if found, err := record.Verify(folder); err != nil || len(found.Problems) > 0 {
		t.Errorf("the run's record: %+v, %v", found, err)
	}

	app := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("X-Api-Key") != "the-sample's-secret" || r.URL.Query().Get("code") != "007" {
			w.WriteHeader(http.StatusUnauthorized)
		}
	}))
	defer app.Close()
	environment, err := s.Platform.Store.Environment(t.Context(), 1, 1)
	check(t, err)
	environment.WebURL = app.URL
	check(t, s.Platform.Store.Write(t.Context(), func(tx *store.Tx) error { return tx.UpdateEnvironment(t.Context(), &environment) }))
	s.Admin.Must("POST", project+"/runs", server.RunStart{RunSettings: server.RunSettings{EnvironmentID: 1}}, &run)
	path := fmt.Sprintf("%s/runs/%d", project, run.ID)
	s.Admin.Must("GET", path+"/events", nil, nil)
	if s.Admin.Must("GET", path, nil, &run); run.Status != record.Passed {
		t.Errorf("a run with the stored secret: %+v", run)
	}
}
