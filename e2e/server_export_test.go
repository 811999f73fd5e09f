package e2e

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sentinel/internal/demo"
	"sentinel/internal/library"
	"sentinel/internal/server/servertest"
	"sentinel/internal/store"
)

func TestAnExportRunsAndImportsAsItWas(t *testing.T) {
	shop, s := openShop(t), servertest.Start(t)
	first, second := s.Project("first"), s.Project("second")
	at := func(project int64, rest string) string { return fmt.Sprintf("/projects/%d%s", project, rest) }
	sampleCases, err := fs.Sub(demo.Project(), "cases")
	shop.must(err)
	_, err = s.Platform.Library.ImportFS(t.Context(), store.Actor{ProjectID: first}, sampleCases)
	shop.must(err)
	requirements, err := fs.ReadFile(demo.Project(), "requirements.en.md")
	shop.must(err)
	s.Admin.Must("POST", at(first, "/documents?name=requirements.md"), requirements, nil)
	s.Admin.Must("POST", at(first, "/requirements/generate"), library.RequirementChoice{Filter: &store.RequirementFilter{}}, nil)
	s.Admin.Must("POST", at(first, "/contracts?name=shop.json"), demo.OpenAPI(), nil)
	s.Admin.Must("POST", at(first, "/contracts/1/generate"), map[string]int{"variants": 1}, nil)

	export := func(project int64, into *project) []byte {
		s.Environment(project, store.EnvironmentSettings{Name: "local", WebURL: shop.url})
		packed := s.Admin.Do("GET", at(project, "/export"), nil).Body
		archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
		shop.must(err)
		shop.must(os.CopyFS(into.dir, archive))
		return packed
	}
	again := newProject(t)
	s.Admin.Must("POST", at(second, "/import"), export(first, shop.project), nil)
	export(second, again)
	shop.must(fs.WalkDir(os.DirFS(shop.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		// The manifest also holds the rows' IDs.
		if err == nil && !entry.IsDir() && name != "sentinel-project.json" && shop.read(name) != again.read(name) {
			t.Errorf("%s differs in the second export", name)
		}
		return err
	}))
	var had, has store.LibrarySummary
	s.Admin.Must("GET", at(first, "/summary"), nil, &had)
	if s.Admin.Must("GET", at(second, "/summary"), nil, &has); had != has {
		t.Errorf("the first project has %+v, and the second %+v", had, has)
	}

	// The contract's cases need a token, with which the others would not start signed out.
	ended := map[string]string{}
	for _, narrowed := range [][]string{nil, {"api", "--header", "Authorization: Bearer " + shop.token, "--var", "username=customer", "--allow-writes"}} {
		out := filepath.Join(t.TempDir(), "out")
		cmd := command(t, shop.env, append([]string{"run", "--env", "local", "--out", out}, narrowed...)...)
		cmd.Dir = shop.dir
		printed, _ := finish(t, cmd)
		results := readResults(t, out, printed)
		for _, got := range results.Cases {
			ended[fmt.Sprint(got.Name, " ", got.Row)] = got.Status + " " + got.Failure.Message
		}
		if ran := len(slices.DeleteFunc(results.Cases, func(got instance) bool { return got.Row > 1 })); narrowed == nil && ran != had.Cases {
			t.Errorf("%d of %d cases ran:\n%s", ran, had.Cases, printed)
		}
	}
	for name, ending := range ended {
		if ending != "PASSED " && !strings.HasPrefix(name, "POST /api/logout") { // nothing undoes that, so it is skipped
			t.Errorf("%s: %s", name, ending)
		}
	}
}
